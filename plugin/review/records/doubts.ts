import type { Reason } from '../../judgement.js';
import type { Ledger } from '../../ledger/types.js';
import { relativePath } from '../../repo/paths.js';
import { REVIEWS, recordNames, reviewedIds } from './folders.js';
import { type Approved, History } from './history.js';
import { doubtAboutOwner } from './owner.js';
import { readRecord } from './store.js';

const SIGN = 'Have a listed reviewer run "ledgerlight approve" with --key.';

/** Why none of a ledger's losses can be compared with an approval. */
export function doubtAboutLedger(
  ledger: Ledger,
  history: History,
  reviewers: Set<string>,
): Reason | undefined {
  const [damage] = history.damage;
  if (damage) return { detail: damage.detail, remedy: damage.remedy };
  if (history.ofKind('approval').length > 0) return doubtAboutOwner(ledger, history);

  const untrusted = history.records.findLast(({ kind }) => kind === 'approval');
  if (untrusted) return unsigned(untrusted.signer);
  const formerId = formerIdOf(ledger, reviewers);
  if (formerId) {
    return {
      detail: `the ledger was approved under another id, "${formerId}"`,
      remedy: `Set "id: ${formerId}" in its config block. Or approve it under its new id, and retire the old one.`,
    };
  }
  if (reviewers.size === 0) return undefined;
  return {
    detail: `reviewers are set, but ${REVIEWS}/${ledger.id} holds no approval`,
    remedy: `Restore that folder from git if it was deleted. ${SIGN}`,
  };
}

/** Why the approvals that claim to be in force for something do not count. */
export function doubtAboutApprovals(
  claimed: Approved<unknown>[],
  history: History,
): Reason | undefined {
  const untrusted = claimed.find(({ record }) => !history.voucherOf(record));
  return untrusted && unsigned(untrusted.record.signer);
}

export const NEVER_APPROVED: Reason = { detail: 'no reviewer has approved it yet', remedy: SIGN };

export function isRetired(history: History): boolean {
  const approvals = history.ofKind('approval');
  return history
    .ofKind('retirement')
    .some((retirement) => approvals.every((approval) => history.precedes(approval, retirement)));
}

function unsigned(signer: string | undefined): Reason {
  const detail = signer
    ? 'its approval is signed with an unknown key, which is not among the reviewers'
    : 'its approval is not signed, and reviewers are set';
  return { detail, remedy: SIGN };
}

/** One record of each other ledger is enough to tell, which keeps an unreviewed ledger cheap. */
function formerIdOf({ id, repo, path }: Ledger, reviewers: Set<string>): string | undefined {
  return reviewedIds(repo).find((other) => {
    const latest =
      other === id ? '' : readRecord(repo, other, recordNames(repo, other).at(-1) ?? '');
    const wasHere = typeof latest !== 'string' && latest.path === relativePath(repo, path);
    return wasHere && !isRetired(new History(repo, other, reviewers));
  });
}
