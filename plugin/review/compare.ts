import type { Ledger } from '../ledger/types.js';
import type { Repo } from '../repo/repo.js';
import type { Settings } from '../settings.js';
import { plural } from '../words.js';
import type { Guard } from './examine.js';
import { reviewedIds } from './records/folders.js';
import { type Comparison, describeFinding, type LedgerReview, needsApproval } from './types.js';

/** Nothing for a ledger that has no approval and needs none. */
export async function compareWithApproval(
  ledger: Ledger,
  repo: Repo,
  { reviewers }: Settings,
): Promise<LedgerReview | undefined> {
  if (reviewers.length === 0 && reviewedIds(ledger.repo).length === 0) return undefined;
  const { examine } = await import('./examine.js');
  const { guards, doubt, history } = await examine(ledger, repo, reviewers);
  if (!doubt && history.records.length === 0) return undefined;

  const review: LedgerReview = { claims: new Map(), losses: new Map(), removed: [] };
  const present = new Set(ledger.losses);
  // A claim's verdict can be waived by `accepted`, and a doubt about the records must not be.
  const doubts = new Map(guards.flatMap((it) => (it.doubt ? [[it.loss, it.doubt]] : [])));
  for (const guard of guards) {
    const { loss, claim } = guard;
    if (claim) review.claims.set(claim, comparisonOf(guard));
    else review.losses.set(loss.id, comparisonOf({ ...guard, doubt: doubts.get(loss) }));
    if (!present.has(loss)) review.removed.push(loss);
  }
  return review;
}

function comparisonOf({ approved, doubt, findings: all }: Guard): Comparison {
  const findings = all.filter(needsApproval);
  const standing = { approved: doubt ? undefined : approved, findings };
  const first = findings.find(({ rejected }) => rejected) ?? findings[0];
  if (doubt || !first) return { standing, weakened: doubt };

  const { rejected } = first;
  const more = findings.length > 1 ? `, and ${plural(findings.length - 1, 'more finding')}` : '';
  const verdict = rejected ? `; ${rejected.by} rejected this: "${rejected.reason}"` : '';
  return {
    standing,
    weakened: {
      detail: `since its approval, ${describeFinding(first)}${more}${verdict}`,
      remedy: rejected
        ? 'Undo the change. "ledgerlight review" shows it.'
        : 'See the change with "ledgerlight review". Undo it, or record why it is right with "ledgerlight approve".',
    },
  };
}
