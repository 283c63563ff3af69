import { setTimeout as sleep } from 'node:timers/promises';
import { formatDuration } from '../../duration.js';
import { codeOf, SourceError } from '../errors.js';
import { PACE } from './pace.js';
import { announce } from './progress.js';
import { get, type Reply, type Request, Stalled } from './request.js';

const TRY_AGAIN = 'Check the network and the server, then build again.';

export interface Download extends Request {
  /** How long a rate limit may be waited out, in milliseconds. */
  wait: number;
  /** What a status such as 401 or 404 means for this kind of source. */
  refusal(reply: Reply): SourceError;
  isIntact?(body: Buffer): boolean;
}

/** A failure that another try may not meet. */
interface Setback {
  detail: string;
  remedy?: string;
  /** How long the server asked to be left alone. */
  pause?: number;
}

/** Each try starts from the first address, since a signed one that it led to may have run out. */
export async function download(request: Download): Promise<Reply> {
  const { name, signal, url, wait } = request;
  const deadline = Date.now() + Math.max(wait, PACE.shortRateLimit);
  for (let retries = 0; ; retries++) {
    const outcome = await tryOnce(request);
    if ('body' in outcome) return outcome;

    const { detail, remedy = TRY_AGAIN, pause = 0 } = outcome;
    const backOff = PACE.retryPauses[retries];
    if (backOff === undefined || (pause > 0 && Date.now() + pause > deadline)) {
      const tries = retries > 0 ? ` (tried ${retries + 1} times)` : '';
      throw new SourceError(`${name} ${detail}${tries}`, { remedy, privateDetail: url.origin });
    }
    if (pause > PACE.shortRateLimit)
      announce(`Waiting ${formatDuration(pause)}: ${name} ${detail}.`);
    await sleep(Math.max(pause, backOff), undefined, { signal });
  }
}

async function tryOnce(request: Download): Promise<Reply | Setback> {
  let reply: Reply;
  try {
    reply = await get(request);
  } catch (error) {
    if (error instanceof SourceError) throw error;
    return { detail: describeNetworkFailure(error) };
  }
  if (reply.status === 200) {
    if (request.isIntact?.(reply.body) ?? true) return reply;
    return { detail: 'does not match its digest', remedy: 'Run the workflow again.' };
  }
  const setback = rateLimitIn(reply) ?? serverTroubleIn(reply);
  if (setback) return setback;
  throw request.refusal(reply);
}

function describeNetworkFailure(error: unknown): string {
  if (error instanceof Stalled) return 'timed out';
  const code = codeOf(error) ?? 'unknown cause';
  const wasCutOff = /^(UND_ERR_SOCKET|UND_ERR_RES_CONTENT_LENGTH_MISMATCH|ECONNRESET)$/.test(code);
  return wasCutOff ? 'was cut off before its end' : `could not be reached (${code})`;
}

function rateLimitIn({ status, headers, body }: Reply): Setback | undefined {
  if (status !== 403 && status !== 429) return undefined;
  const stated = retryAfter(headers) ?? quotaReset(headers);
  const isLimit = stated !== undefined || status === 429 || body.includes('rate limit');
  if (!isLimit) return undefined;
  const pause = stated ?? PACE.unstatedRateLimit;
  return {
    detail: 'is held back by a rate limit',
    remedy: `Build again in ${formatDuration(Math.max(pause, 1000))}, or raise the wait setting. Requests with a token get a higher limit.`,
    pause,
  };
}

function serverTroubleIn({ status, headers, fromElsewhere }: Reply): Setback | undefined {
  if (status === 403 && fromElsewhere) {
    return { detail: 'was refused by the host that it redirects to (HTTP 403)' };
  }
  if (status < 500 && status !== 408) return undefined;
  return { detail: `met a server error (HTTP ${status})`, pause: retryAfter(headers) };
}

/** The header holds seconds or a date. */
function retryAfter(headers: Headers): number | undefined {
  const value = headers.get('retry-after') ?? '';
  return /^\d+$/.test(value) ? Number(value) * 1000 : timeUntil(Date.parse(value));
}

function quotaReset(headers: Headers): number | undefined {
  if (headers.get('x-ratelimit-remaining') !== '0') return undefined;
  return timeUntil(Number(headers.get('x-ratelimit-reset') ?? Number.NaN) * 1000);
}

function timeUntil(time: number): number | undefined {
  return Number.isNaN(time) ? undefined : Math.max(0, time - Date.now());
}
