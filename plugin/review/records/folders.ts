import { readdirSync } from 'node:fs';
import { join } from 'node:path';

export const REVIEWS = '.ledgerlight/reviews';

export function reviewFolder(root: string, id: string): string {
  return join(root, REVIEWS, id);
}

/** The ids of the ledgers that have records in a repo. */
export function reviewedIds(root: string): string[] {
  return namesIn(join(root, REVIEWS))
    .map((id) => id.normalize())
    .filter((id) => recordNames(root, id).length > 0);
}

export function recordNames(root: string, id: string): string[] {
  return namesIn(reviewFolder(root, id)).filter((name) => /^[^.].*\.json$/i.test(name));
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch (error) {
    // Any other failure, such as a lack of permission, must not pass for "never reviewed".
    if (/^(ENOENT|ENOTDIR)$/.test((error as NodeJS.ErrnoException).code ?? '')) return [];
    throw error;
  }
}
