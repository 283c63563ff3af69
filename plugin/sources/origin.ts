import { git } from '../repo/git.js';
import type { Repo } from '../repo/repo.js';

/** Where a repository is hosted. It holds no credentials, whatever the remote's URL does. */
export interface Origin {
  host: string;
  /** `owner/name`, or GitLab's `group/subgroup/name`. */
  path: string;
}

export async function originOf(repo: Repo): Promise<Origin | undefined> {
  const remote = (await git(repo.root, ['config', '--get', 'remote.origin.url']))?.trim() ?? '';
  // Git's short form for SSH, `git@host:owner/name`, is no URL.
  const url = URL.parse(remote.includes('://') ? remote : `ssh://${remote.replace(':', '/')}`);
  const path = url?.pathname.replace(/^\/+|(\.git)?\/*$/g, '');
  return url?.hostname && path ? { host: url.hostname.toLowerCase(), path } : undefined;
}
