import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../errors.js';
import type { Reason } from '../../judgement.js';
import { readLedger } from '../../ledger/read.js';
import type { Ledger } from '../../ledger/types.js';
import { relativePath } from '../../repo/paths.js';
import type { History } from './history.js';

/** Records follow a ledger that moves, but not a second ledger that takes the same id. */
export function doubtAboutOwner({ id, repo, path }: Ledger, history: History): Reason | undefined {
  const owner = history.ofKind('approval').at(-1)?.path;
  if (!owner || owner === relativePath(repo, path)) return undefined;
  const other = resolve(repo, owner);
  if (!standsAt(other, repo, id) || realpathSync(other) === realpathSync(path)) return undefined;
  return {
    detail: `the reviews under the id "${id}" are those of ${owner}`,
    remedy: 'Set another "id" in its config block.',
  };
}

/** Whether the file is the ledger that a repo keeps records for under this id. */
export function standsAt(path: string, root: string, id: string): boolean {
  try {
    return isLedger(readLedger(path), realpathSync(root), id);
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

export function isLedger(ledger: Ledger, root: string, id: string): boolean {
  return ledger.id === id && realpathSync(ledger.repo) === root;
}
