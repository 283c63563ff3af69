import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { InputError } from '../../errors.js';
import { displayPath } from '../../ledger/read.js';
import { git } from '../../repo/git.js';
import { relativePath } from '../../repo/paths.js';

/** Refuses a private key's path if it is inside one of the folders, or the checkout around one. */
export async function refuseKeyInside(folders: string[], path: string): Promise<void> {
  const checkouts = await Promise.all(folders.map(checkoutAround));
  if ([...folders, ...checkouts].some((folder) => folder && holds(folder, path))) {
    throw keyInRepo(path);
  }
}

/** The same for a key not yet made: only a checkout of the home folder that ignores it may hold it. */
export async function refuseNewKeyAt(path: string, home: string): Promise<void> {
  let folder = dirname(resolve(path));
  while (!existsSync(folder)) folder = dirname(folder);
  const checkout = await checkoutAround(folder);
  const isIgnoredAtHome =
    checkout &&
    holds(checkout, home) &&
    (await git(folder, ['check-ignore', '--quiet', resolve(path)])) !== undefined;
  if (checkout && !isIgnoredAtHome) throw keyInRepo(path);
}

function keyInRepo(path: string): InputError {
  return new InputError(
    `${displayPath(path)}: a private key must not be inside a repo, where it could be committed. Keep it elsewhere.`,
  );
}

async function checkoutAround(folder: string): Promise<string | undefined> {
  return (await git(folder, ['rev-parse', '--show-toplevel']))?.trimEnd();
}

function holds(folder: string, path: string): boolean {
  const inside = relativePath(realPath(folder), realPath(resolve(path)));
  return !isAbsolute(inside) && inside.split('/')[0] !== '..';
}

function realPath(path: string): string {
  return existsSync(path) ? realpathSync(path) : join(realPath(dirname(path)), basename(path));
}
