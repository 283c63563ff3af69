import type { Ledger } from '../ledger/types.js';
import type { Checkout } from '../repo/repo.js';
import { type Grounds, judgeLoss } from './loss.js';
import { tally } from './summary.js';
import type { LedgerResult } from './types.js';

/** The one place where verdicts are reached. It is pure. */
export function judgeLedger(ledger: Ledger, grounds: Grounds): LedgerResult {
  const { evidence, facts, review, now } = grounds;
  const losses = [...ledger.losses, ...(review?.removed ?? [])].map((loss) =>
    judgeLoss(loss, grounds),
  );
  const gate = losses.every(({ passes }) => passes) ? 0 : 1;
  const needlessAcceptances = losses
    .filter(({ verdict }, index) => verdict === 'LIT' && ledger.losses[index]?.accepted)
    .map(({ loss }) => `${loss} is lit, so its "accepted" can go.`);

  return {
    ledger,
    commit: facts.git?.head,
    judgedAt: new Date(now).toISOString(),
    projects: evidence.summaries,
    losses,
    notes: [...ledger.notes, ...checkoutNotes(facts.git), ...needlessAcceptances],
    summary: tally(losses),
    exitCode: evidence.summaries.some(({ unreadable }) => unreadable) ? 2 : gate,
  };
}

function checkoutNotes(git: Checkout | undefined): string[] {
  if (!git) return ['The repo is not in git, or has no commit yet.'];
  return git.prefix
    ? [`The repo is not a git top level: it is ${git.prefix} in its checkout.`]
    : [];
}
