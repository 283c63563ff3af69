import { realpathSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Reason } from '../judgement.js';
import type { Ledger } from '../ledger/types.js';
import type { Settings } from '../settings.js';
import { REVIEWS, reviewedIds } from './records/folders.js';
import { isLedger, standsAt } from './records/owner.js';

/** Why the site's gate fails: one reason for each approved ledger that is gone and was not retired. */
export async function vanishedLedgers(
  repoRoots: string[],
  presentLedgers: Ledger[],
  settings: Settings,
): Promise<Reason[]> {
  const absent = [...new Set(repoRoots.map((root) => realpathSync(root)))].flatMap((root) =>
    reviewedIds(root)
      .filter((id) => !presentLedgers.some((ledger) => isLedger(ledger, root, id)))
      .map((id) => ({ root, id })),
  );
  if (absent.length === 0) return [];

  const { History } = await import('./records/history.js');
  const { isRetired } = await import('./records/doubts.js');
  const { readReviewers } = await import('./records/keys.js');
  const reviewers = readReviewers(settings.reviewers);
  return absent.flatMap(({ root, id }): Reason[] => {
    const history = new History(root, id, reviewers);
    const path = (history.ofKind('approval').at(-1) ?? history.records.at(-1))?.path;
    // It is still where it was approved, so it belongs to another site or to none.
    if (isRetired(history) || (path && standsAt(resolve(root, path), root, id))) return [];
    return [
      {
        detail: `the approved ledger "${id}"${path ? ` (${path})` : ''} is gone, or its id or repo changed`,
        remedy: `Restore it, approve it where it is now, or retire it: ledgerlight approve ${REVIEWS}/${id} --retire --reason <text>`,
      },
    ];
  });
}
