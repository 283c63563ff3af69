import type { Evidence } from '../evidence/gather.js';
import type { EvidenceJudgement } from '../evidence/types.js';
import { bySeverity, type Objection, worstOf } from '../judgement.js';
import type { Acceptance, Claim, Loss } from '../ledger/types.js';
import type { ProofFacts } from '../proof/gather.js';
import type { RepoFacts } from '../repo/facts.js';
import type { LedgerReview } from '../review/types.js';
import type { Settings } from '../settings.js';
import { judgeLightClaim } from './light-claim.js';
import { judgeProof } from './proof.js';
import { judgeCommit, judgePath, judgeSymbol } from './repo-claims.js';
import { judgeTestClaim } from './test-claim.js';
import type { ClaimResult, LossResult } from './types.js';

/** Everything that a verdict depends on, besides the ledger. Judging reads nothing else. */
export interface Grounds {
  facts: RepoFacts;
  evidence: Evidence;
  proofs: ProofFacts;
  review?: LedgerReview;
  settings: Settings;
  now: number;
}

type Complaint = Objection & { line: number };

export function judgeLoss(loss: Loss, grounds: Grounds): LossResult {
  const { line } = loss;
  const claims = loss.claims.map((claim) => judgeClaim(claim, loss, grounds));
  const { proof, objection } = judgeProof(
    loss,
    claims,
    grounds.proofs,
    grounds.settings,
    grounds.now,
  );
  const review = grounds.review?.losses.get(loss.id);

  const waivable: Complaint[] = claims.flatMap(({ verdict, detail, remedy, claim }) =>
    verdict === 'LIT' ? [] : [{ cause: verdict, detail, remedy, line: claim.line }],
  );
  if (claims.length === 0) waivable.push({ ...unclaimed(loss), line });
  else if (objection) waivable.push({ ...objection, line });
  // Adding `accepted` is itself a weakening, so it cannot waive the ledger's own review.
  const firm: Complaint[] = review?.weakened
    ? [{ ...review.weakened, cause: 'WEAKENED', line }]
    : [];

  const [worst] = [...waivable, ...firm].sort((a, b) => bySeverity(a.cause, b.cause));
  const result = { loss: loss.id, title: loss.title, claims, proof, review: review?.standing };
  if (!worst) return { ...result, line, verdict: 'LIT', headline: '', passes: true };

  const accepted = loss.accepted && {
    ...loss.accepted,
    holds: firm.length === 0 && waivesAll(loss.accepted, waivable, grounds.now),
  };
  return {
    ...result,
    line: worst.line,
    verdict: worst.cause === 'UNCLAIMED' ? 'UNCLAIMED' : 'DARK-IN-PRACTICE',
    headline: `${worst.cause}: ${worst.detail}`,
    cause: worst.cause,
    remedy: worst.remedy,
    accepted,
    passes: accepted?.holds ?? false,
  };
}

function judgeClaim(claim: Claim, loss: Loss, grounds: Grounds): ClaimResult {
  const judgement = judgeOnItsOwn(claim, loss, grounds);
  const review = claim.kind === 'test' ? grounds.review?.claims.get(claim) : undefined;
  if (!review) return { claim, ...judgement };
  const weakened = review.weakened && { ...review.weakened, verdict: 'WEAKENED' as const };
  return { claim, ...judgement, ...worstOf(judgement, weakened), review: review.standing };
}

function judgeOnItsOwn(claim: Claim, loss: Loss, grounds: Grounds): EvidenceJudgement {
  const { facts, evidence, settings, now } = grounds;
  if (claim.kind === 'commit') return judgeCommit(claim, facts);
  if (claim.kind === 'light') return judgeLightClaim(claim, loss, evidence, settings, now);

  const path = judgePath(claim, facts);
  if (claim.kind === 'file' || path.verdict !== 'LIT') return path;
  return claim.kind === 'symbol'
    ? judgeSymbol(claim, facts)
    : judgeTestClaim(claim, loss, evidence, settings, now);
}

function unclaimed({ id }: Loss): Objection {
  return {
    cause: 'UNCLAIMED',
    detail: 'nothing is cited as guarding this loss',
    remedy: `Cite a test under "covers" in a ledgerlight block with "loss: ${id}".`,
  };
}

function waivesAll({ until, verdicts }: Acceptance, objections: Objection[], now: number): boolean {
  const today = new Date(now).toISOString().slice(0, 10);
  return today <= until && objections.every(({ cause }) => verdicts.includes(cause));
}
