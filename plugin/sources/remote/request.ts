import { LIMITS } from '../../limits.js';
import { readAll, withinLimit } from '../bytes.js';
import { SourceError, tooLarge } from '../errors.js';
import { PACE } from './pace.js';

const REDIRECTS = [301, 302, 303, 307, 308];
const MOST_REDIRECTS = 10;
const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

export interface Request {
  url: URL;
  /** What messages call it. */
  name: string;
  /** These may hold a token, so only `url`'s own origin is sent them. */
  headers: Headers;
  signal?: AbortSignal;
}

export interface Reply {
  status: number;
  headers: Headers;
  body: Buffer;
  /** It came from where a redirect led, which was sent no token. */
  fromElsewhere: boolean;
}

export class Stalled extends Error {}

/** One try at a GET, through its redirects, to the last byte. */
export async function get(request: Request): Promise<Reply> {
  const stall = new AbortController();
  const giveUp = (): void => stall.abort();
  const silence = setTimeout(giveUp, PACE.silence);
  const overall = setTimeout(giveUp, PACE.longestTry);
  const signal = AbortSignal.any([stall.signal, request.signal ?? stall.signal]);
  try {
    const { response, fromElsewhere } = await follow(request, signal);
    const { status, headers } = response;
    if (Number(headers.get('content-length')) > LIMITS.reportBytes) throw tooLarge(request.name);
    const body = await readAll(withinLimit(chunksOf(response, silence), request.name));
    return { status, headers, body, fromElsewhere };
  } catch (error) {
    throw stall.signal.aborted ? new Stalled() : error;
  } finally {
    clearTimeout(silence);
    clearTimeout(overall);
    // Frees the connection of a body that was left unread.
    stall.abort();
  }
}

/** A token as a header. The error of a malformed one would quote it. */
export function tokenHeaders(header: string, value: string, name: string): Headers {
  try {
    return new Headers({ [header]: value });
  } catch {
    throw new SourceError(`the token for ${name} cannot be sent as a header`, {
      remedy: "Check the header's name, and that the token is one line of plain text.",
    });
  }
}

/** By hand, because `fetch` would carry a header such as `PRIVATE-TOKEN` to another origin. */
async function follow(
  request: Request,
  signal: AbortSignal,
): Promise<{ response: Response; fromElsewhere: boolean }> {
  let url = request.url;
  let fromElsewhere = false;
  for (let hops = 0; hops <= MOST_REDIRECTS; hops++) {
    requireSecure(url, request);
    fromElsewhere ||= url.origin !== request.url.origin;
    const headers = new Headers(fromElsewhere ? undefined : request.headers);
    headers.set('user-agent', 'ledgerlight');
    // A cache on the way could hold an earlier run's report.
    headers.set('cache-control', 'no-cache');

    const response = await fetch(url, { headers, signal, redirect: 'manual' });
    const location = response.headers.get('location');
    if (!location || !REDIRECTS.includes(response.status)) return { response, fromElsewhere };
    await response.body?.cancel();
    url = new URL(location, url);
  }
  throw new SourceError(`${request.name} redirects more than ${MOST_REDIRECTS} times`, {
    remedy: 'Give the address of the file itself, and a token if it asks for a sign-in.',
  });
}

function requireSecure(url: URL, { url: first, name }: Request): void {
  const staysOnThisMachine = LOOPBACK.test(url.hostname) && LOOPBACK.test(first.hostname);
  if (url.protocol === 'https:' || (url.protocol === 'http:' && staysOnThisMachine)) return;
  const how = url === first ? 'is' : 'redirects to an address that is';
  throw new SourceError(`${name} ${how} not https`, {
    remedy: 'Use an https address. Plain http is allowed only on loopback.',
  });
}

async function* chunksOf(response: Response, silence: NodeJS.Timeout): AsyncGenerator<Uint8Array> {
  silence.refresh();
  for await (const chunk of response.body ?? []) {
    silence.refresh();
    yield chunk;
  }
}
