import { git } from './git.js';
import type { Repo } from './repo.js';

export type Ancestry = 'ancestor' | 'elsewhere' | 'ambiguous' | 'unknown';

/** How each abbreviated or full hash relates to HEAD, in two calls however many there are. */
export async function traceCommits(repo: Repo, hashes: string[]): Promise<Map<string, Ancestry>> {
  if (!repo.git || hashes.length === 0) return new Map();

  const query = hashes.map((hash) => `${hash}\n`).join('');
  const answers = (await git(repo.root, ['cat-file', '--batch-check'], query))?.split('\n') ?? [];
  const objects = hashes.map((hash, index) => {
    const [name = '', type] = answers[index]?.split(' ') ?? [];
    // Git prefers a branch called `cafe` to the commit whose hash starts that way.
    const isCommit = type === 'commit' && name.startsWith(hash.toLowerCase());
    return { hash, commit: isCommit ? name : undefined, isAmbiguous: type === 'ambiguous' };
  });

  const range = [`^${repo.git.head}`, ...objects.flatMap(({ commit }) => commit ?? [])];
  const unreachable = await git(repo.root, ['rev-list', '--stdin'], `${range.join('\n')}\n`);
  if (unreachable === undefined) return new Map();

  const elsewhere = new Set(unreachable.split('\n'));
  return new Map(
    objects.map(({ hash, commit, isAmbiguous }): [string, Ancestry] => {
      if (commit) return [hash, elsewhere.has(commit) ? 'elsewhere' : 'ancestor'];
      return [hash, isAmbiguous ? 'ambiguous' : 'unknown'];
    }),
  );
}
