import * as v from 'valibot';
import type { Repo } from '../../repo/repo.js';
import { SourceError } from '../errors.js';
import { originOf } from '../origin.js';
import { type Download, download } from '../remote/download.js';
import { type Reply, tokenHeaders } from '../remote/request.js';

const PUBLIC_API = 'https://api.github.com';
const MOST_PAGES = 100;
const GIVE_A_TOKEN = 'Set GITHUB_TOKEN or GH_TOKEN to a valid token with "actions: read".';

export const Time = v.pipe(v.string(), v.transform(Date.parse), v.number());

/** The Actions endpoints of one repository. */
export interface Api {
  /** Ends in `/actions/`. */
  base: string;
  headers: Headers;
  wait: number;
}

export async function connect(repo: Repo, wait: number): Promise<Api> {
  const { GITHUB_API_URL, GITHUB_REPOSITORY, GITHUB_TOKEN, GH_TOKEN } = process.env;
  const repository = GITHUB_REPOSITORY || (await repositoryOfOrigin(repo));
  const root = (GITHUB_API_URL || PUBLIC_API).replace(/\/$/, '');
  if (!repository || !/^[\w.-]+\/[\w.-]+$/.test(repository) || !URL.canParse(root)) {
    throw new SourceError('a github: source needs a GitHub repository, and none is known', {
      remedy: 'Set GITHUB_REPOSITORY to owner/name and, on GitHub Enterprise, GITHUB_API_URL.',
    });
  }
  const token = (GITHUB_TOKEN || GH_TOKEN)?.trim();
  const headers = token
    ? tokenHeaders('authorization', `Bearer ${token}`, 'GitHub')
    : new Headers();
  headers.set('accept', 'application/vnd.github+json');
  headers.set('x-github-api-version', '2022-11-28');
  return { base: `${root}/repos/${repository}/actions/`, headers, wait };
}

/** `name` says in messages what was asked for. */
export function requestTo(api: Api, path: string, name: string): Download {
  const url = new URL(path, api.base);
  const isOwnOrigin = url.origin === new URL(api.base).origin;
  const headers = isOwnOrigin ? api.headers : new Headers();
  return { url, name, headers, wait: api.wait, refusal: (reply) => refusal(reply, name, api) };
}

export async function getOne<T>(
  api: Api,
  path: string,
  name: string,
  schema: v.GenericSchema<unknown, T>,
): Promise<T> {
  return parse(await download(requestTo(api, path, name)), name, schema);
}

/** The items of every page. `page` reads them out of one. */
export async function getAll<T>(
  api: Api,
  path: string,
  name: string,
  page: v.GenericSchema<unknown, T[]>,
): Promise<T[]> {
  const items: T[] = [];
  let next: string | undefined = path;
  for (let pages = 0; next; pages++) {
    if (pages === MOST_PAGES) {
      throw new SourceError(`${name} runs past ${MOST_PAGES} pages`, {
        remedy: 'Upload the reports in fewer artifacts.',
      });
    }
    const reply = await download(requestTo(api, next, name));
    items.push(...parse(reply, name, page));
    next = reply.headers.get('link')?.match(/<([^>]+)>; *rel="next"/)?.[1];
  }
  return items;
}

async function repositoryOfOrigin(repo: Repo): Promise<string | undefined> {
  const origin = await originOf(repo);
  // Another host's token must not be sent to github.com.
  return origin?.host === 'github.com' || process.env.GITHUB_API_URL ? origin?.path : undefined;
}

function parse<T>({ body }: Reply, name: string, schema: v.GenericSchema<unknown, T>): T {
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), body.toString());
  if (parsed.success) return parsed.output;
  throw new SourceError(`${name} did not come in the form of GitHub's API`, {
    remedy: 'Check GITHUB_API_URL, and any proxy on the way.',
  });
}

function refusal({ status }: Reply, name: string, api: Api): SourceError {
  const asked = api.headers.has('authorization') ? '' : ', asked without a token';
  const answer = `(HTTP ${status}${asked})`;
  if (status === 410) return expired(name);
  if (status === 404) {
    // Never `absent`: GitHub also says 404 of whatever a token may not see.
    return new SourceError(`${name} was not found ${answer}`, {
      remedy: `Check the name, and that it has not been deleted. ${GIVE_A_TOKEN}`,
    });
  }
  return new SourceError(`GitHub refused ${name} ${answer}`, { remedy: GIVE_A_TOKEN });
}

export function expired(name: string): SourceError {
  return new SourceError(`${name} has expired`, {
    remedy: 'Run the workflow again for this commit, or raise its retention-days.',
  });
}
