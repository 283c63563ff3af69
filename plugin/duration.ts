import ms from 'ms';

/** Milliseconds for `90s`, `24h` or `3d`. A bare number has no unit, so it is no duration. */
export function parseDuration(text: string): number | undefined {
  if (!/^\d[\d.]{0,15} ?[a-z]{1,12}$/i.test(text)) return undefined;
  const milliseconds = ms(text as ms.StringValue);
  return Number.isFinite(milliseconds) ? milliseconds : undefined;
}

/** Rounded, for messages: `3 days`. */
export function formatDuration(milliseconds: number): string {
  return ms(milliseconds, { long: true });
}
