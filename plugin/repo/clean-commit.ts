import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { git, nulSeparated } from './git.js';

/** HEAD, unless a tracked file other than `ownOutput` differs from it. Nothing outside git. */
export async function cleanCommit(cwd: string, ownOutput: string): Promise<string | undefined> {
  const [checkout, modified] = await Promise.all([
    git(cwd, ['rev-parse', 'HEAD', '--show-toplevel']),
    git(cwd, [
      'diff',
      '--name-only',
      '--no-relative',
      '--ignore-submodules=untracked',
      '-z',
      'HEAD',
      '--',
    ]),
  ]);
  const [head, topLevel] = checkout?.split('\n') ?? [];
  if (!topLevel || modified === undefined) return undefined;
  const own = realpathSync.native(ownOutput);
  return nulSeparated(modified).every((path) => resolve(topLevel, path) === own) ? head : undefined;
}
