import { realpath } from 'node:fs/promises';
import { git, nulSeparated } from './git.js';

/** A ledger's `repo` as it stands for one check. */
export interface Repo {
  /** Absolute, with symlinks resolved. */
  root: string;
  /** Every file that git does not ignore, relative to `root`, with forward slashes. */
  files: readonly string[];
  /** Absent outside git, and before the first commit. */
  git?: Checkout;
}

export interface Checkout {
  head: string;
  /** From the top level to `root`: empty, or ending in a slash. */
  prefix: string;
  shallow: boolean;
}

export async function openRepo(path: string): Promise<Repo> {
  const root = await realpath(path);
  const [checkout, listing] = await Promise.all([
    readCheckout(root),
    git(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']),
  ]);
  const listed = nulSeparated(listing);
  // Git lists nothing in a folder that an outer repository ignores.
  return {
    root,
    git: checkout,
    files: listed.length > 0 ? [...new Set(listed)] : await walk(root),
  };
}

async function readCheckout(root: string): Promise<Checkout | undefined> {
  const output = await git(root, ['rev-parse', 'HEAD', '--is-shallow-repository', '--show-prefix']);
  const [head, shallow, prefix = ''] = output?.split('\n') ?? [];
  return head ? { head, prefix, shallow: shallow === 'true' } : undefined;
}

async function walk(root: string): Promise<string[]> {
  const { glob } = await import('tinyglobby');
  return glob('**', {
    cwd: root,
    dot: true,
    followSymbolicLinks: false,
    ignore: ['**/node_modules', '**/.git'],
  });
}
