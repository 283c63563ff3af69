export function erase(tables, customerId) {
  return tables.map((rows) => rows.filter((row) => row.customerId !== customerId));
}

export function maskCard(number) {
  return number.slice(-4).padStart(number.length, '•');
}

export function mayEmail(customer) {
  return !customer.unsubscribed;
}
