import { git, nulSeparated } from './git.js';
import { lookUp, relativePath } from './paths.js';
import type { Repo } from './repo.js';

/**
 * When each file last changed, for those that changed after `since`. A checkout rewrites
 * modification times, so a file that is as git has it changed no later than its last commit.
 */
export async function changeTimes(
  repo: Repo,
  paths: Iterable<string>,
  since: number,
): Promise<Map<string, number>> {
  const touched = [...paths].flatMap((path) => {
    const lookup = lookUp(repo, path);
    if (lookup.found !== 'file' || lookup.modifiedAt <= since) return [];
    return [
      { path, modifiedAt: lookup.modifiedAt, real: relativePath(repo.root, lookup.absolute) },
    ];
  });
  const history = touched.length > 0 && repo.git ? await historyOf(repo, since) : undefined;

  const times = new Map<string, number>();
  for (const { path, modifiedAt, real } of touched) {
    const committedAt = history?.unmodified.has(real) ? history.committedAt.get(real) : modifiedAt;
    if (committedAt !== undefined) times.set(path, Math.min(modifiedAt, committedAt));
  }
  return times;
}

interface History {
  unmodified: Set<string>;
  /** Only for files committed since the time that was asked about. */
  committedAt: Map<string, number>;
}

const NAMES = ['--name-only', '--no-renames', '--relative', '-z'];
/** A stash takes away edits that the run may have tested. The glob allows for there being none. */
const TIPS = ['HEAD', '--glob=refs/stas[h]', '--'];

async function historyOf({ root }: Repo, since: number): Promise<History | undefined> {
  const after = `--since=${new Date(since).toISOString()}`;
  const [tracked, modified, log] = await Promise.all([
    git(root, ['ls-files', '-z']),
    git(root, ['diff', ...NAMES, 'HEAD', '--']),
    // `-c` lists what a merge itself changed. No path starts with a slash, so one marks each time.
    git(root, [
      'log',
      after,
      '--format=/%ct',
      '--no-show-signature',
      '--root',
      '-c',
      ...NAMES,
      ...TIPS,
    ]),
  ]);
  if (tracked === undefined || modified === undefined || log === undefined) return undefined;

  const unmodified = new Set(nulSeparated(tracked));
  for (const path of nulSeparated(modified)) unmodified.delete(path);
  const committedAt = new Map<string, number>();
  let time = 0;
  for (const entry of nulSeparated(log).map((line) => line.replace(/^\n/, ''))) {
    if (entry.startsWith('/')) time = Number(entry.slice(1)) * 1000;
    else committedAt.set(entry, Math.max(time, committedAt.get(entry) ?? 0));
  }
  return { unmodified, committedAt };
}
