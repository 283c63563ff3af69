import { realpathSync, statSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { readText } from '../text.js';
import type { Repo } from './repo.js';

export type Lookup =
  | { found: 'file' | 'folder'; absolute: string; modifiedAt: number }
  | { found: 'nothing' }
  | { found: 'outside' };

/** Computes a fact about a path once for each opened repo. */
export function oncePerPath<T>(
  compute: (repo: Repo, path: string) => T,
): (repo: Repo, path: string) => T {
  const caches = new WeakMap<Repo, Map<string, T>>();
  return (repo, path) => {
    const cache = caches.get(repo) ?? new Map<string, T>();
    caches.set(repo, cache);
    if (!cache.has(path)) cache.set(path, compute(repo, path));
    return cache.get(path) as T;
  };
}

/** What a cited path leads to. The answer is the same on every file system. */
export const lookUp = oncePerPath((repo, path): Lookup => {
  if (isAbsolute(path) || leadsUp(path)) return { found: 'outside' };
  // Editors type `é` as one code point, and macOS may have stored it as two.
  const absolute = realPath(repo, path.normalize('NFC')) ?? realPath(repo, path.normalize('NFD'));
  if (absolute === undefined) return { found: 'nothing' };

  const actual = relativePath(repo.root, absolute);
  if (isAbsolute(actual) || leadsUp(actual)) return { found: 'outside' };
  // Windows and macOS would open it, and the same ledger would then be dark on Linux.
  if (actual !== path && actual.toLowerCase() === path.toLowerCase()) return { found: 'nothing' };

  const stats = statSync(absolute);
  return { found: stats.isFile() ? 'file' : 'folder', absolute, modifiedAt: stats.mtimeMs };
});

/** The text of a file inside the repo, or nothing when the path leads to none. */
export const readRepoFile = oncePerPath((repo, path): string | undefined => {
  const lookup = lookUp(repo, path);
  return lookup.found === 'file' ? readText(lookup.absolute) : undefined;
});

/** Like `relative`, with forward slashes on every system. */
export function relativePath(from: string, to: string): string {
  return relative(from, to).replaceAll(sep, '/');
}

function leadsUp(path: string): boolean {
  return path === '..' || path.startsWith('../');
}

function realPath(repo: Repo, path: string): string | undefined {
  try {
    return realpathSync.native(join(repo.root, path));
  } catch {
    return undefined;
  }
}
