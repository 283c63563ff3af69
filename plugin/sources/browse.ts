import type { Repo } from '../repo/repo.js';
import { originOf } from './origin.js';

const BLOB_ROUTES = new Map([
  ['github.com', 'blob'],
  ['gitlab.com', '-/blob'],
]);

/** Gives the web address of a repo file at HEAD. Nothing when the repo's home is unknown. */
export async function fileUrlAt(repo: Repo): Promise<((path: string) => string) | undefined> {
  if (!repo.git) return undefined;
  const { head, prefix } = repo.git;
  const blobs = await blobsUrl(repo);
  if (!blobs) return undefined;
  return (path) =>
    `${blobs}/${head}/${(prefix + path).split('/').map(encodeURIComponent).join('/')}`;
}

async function blobsUrl(repo: Repo): Promise<string | undefined> {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository } = process.env;
  const origin = await originOf(repo);
  if (server && repository) {
    // A job may check out a second repository, and the variables name only its own.
    const isSibling = origin && origin.host === URL.parse(server)?.hostname;
    return `${server}/${isSibling ? origin.path : repository}/blob`;
  }
  const route = origin && BLOB_ROUTES.get(origin.host);
  return route && `https://${origin.host}/${origin.path}/${route}`;
}
