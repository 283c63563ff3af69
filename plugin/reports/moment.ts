import type { Moment } from './types.js';

const SECOND = 1000;
/** The benefit of the doubt for a time without a zone: none is further from UTC. */
export const UNKNOWN_ZONE = 14 * 3600 * SECOND;
/** Before this, a runner has written a placeholder, or seconds where milliseconds belong. */
const EARLIEST = Date.UTC(2000, 0);
const LATEST = Date.UTC(9999, 0);

/** From epoch milliseconds or a written time. Nothing for what is no plausible time. */
export function momentOf(time: string | number | null | undefined): Moment | undefined {
  if (typeof time === 'number') return plausible(time, 0);
  if (!time || time.length > 64) return undefined;
  if (!/(Z|GMT|UTC|:\d\d(\.\d+)? ?[+-]\d\d:?(\d\d)?)$/i.test(time)) {
    return plausible(Date.parse(`${time}Z`), UNKNOWN_ZONE);
  }
  return plausible(Date.parse(time), /\.\d/.test(time) ? 0 : SECOND);
}

export function earlierOf(one?: Moment, other?: Moment): Moment | undefined {
  return !one || (other && other.at < one.at) ? other : one;
}

function plausible(at: number, slack: number): Moment | undefined {
  return at > EARLIEST && at < LATEST ? { at, slack } : undefined;
}
