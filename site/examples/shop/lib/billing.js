const COOLDOWN_DAYS = 14;

export function inCooldown(daysSinceSignUp) {
  return daysSinceSignUp <= COOLDOWN_DAYS;
}

export function chargeOnce(charges, orderId, cents) {
  return charges.has(orderId) ? charges : new Map(charges).set(orderId, cents);
}

export function refundable(paidCents, askedCents) {
  return Math.min(paidCents, askedCents);
}

export function vatCents(netCents, percent) {
  // The example's real bug: half a cent should round up.
  return Math.floor((netCents * percent) / 100);
}
