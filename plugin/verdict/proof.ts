import type { Objection, Verdict } from '../judgement.js';
import type { Loss } from '../ledger/types.js';
import type { ProofFacts } from '../proof/gather.js';
import { decidingRecord, standingOf } from '../proof/status.js';
import {
  type DefectProof,
  type LossProof,
  type LossProofFacts,
  PROOF_STATUSES,
  type ProofStatus,
} from '../proof/types.js';
import type { Settings } from '../settings.js';
import { killedMutants } from './mutants.js';
import type { ClaimResult } from './types.js';

const UNARMING: Verdict[] = ['NO-REPORT', 'NOT-RUN', 'SKIPPED'];

/** Whether a loss's guards have been seen to fail, and whether that darkens it. */
export function judgeProof(
  loss: Loss,
  claims: ClaimResult[],
  proofs: ProofFacts,
  { requireProof }: Settings,
  now: number,
): { proof?: LossProof; objection?: Objection } {
  const facts = proofs.get(loss.id);
  const recorded = [
    ...declaredBreaks(loss, facts, now),
    ...plantedByHand(facts, now),
    ...killedMutants(facts?.kills ?? [], claims),
  ];
  if (recorded.length === 0 && !requireProof) return {};

  const idle = claims.find(({ verdict }) => UNARMING.includes(verdict));
  const unarmed = idle && {
    status: 'UNARMED' as const,
    detail: `one of the loss's claims is ${idle.verdict}`,
  };
  const defects = recorded.map((defect) => ({ ...defect, ...unarmed }));
  return {
    proof: { status: unarmed?.status ?? statusOf(defects), defects },
    objection: missed(loss, defects) ?? (requireProof ? unproven(loss, defects) : undefined),
  };
}

function declaredBreaks(loss: Loss, facts: LossProofFacts | undefined, now: number): DefectProof[] {
  return loss.breaks.map((defect) => ({
    name: defect.name,
    source: 'replay',
    file: defect.file,
    excerpt: { before: defect.replace, after: defect.with },
    ...standingOf(facts?.breaks.get(defect.name), now),
  }));
}

function plantedByHand(facts: LossProofFacts | undefined, now: number): DefectProof[] {
  return [...(facts?.byHand ?? [])].flatMap(([name, history]) => {
    // A defect that became a declared break is settled by that break's later replays.
    const replays = facts?.breaks.get(name)?.records ?? [];
    const record = decidingRecord([...history.records, ...replays], now);
    if (record?.source !== 'hand') return [];
    return { name, source: 'hand', file: record.file, ...standingOf(history, now) };
  });
}

/**
 * The worst break's. Other proofs cannot be replayed, so one that has gone stale does not drag
 * the rest down; but a miss always counts.
 */
function statusOf(defects: DefectProof[]): ProofStatus {
  const among = (some: DefectProof[]): ProofStatus[] =>
    PROOF_STATUSES.filter((wanted) => some.some(({ status }) => status === wanted));
  const binding = defects.filter(
    ({ source, status }) => source === 'replay' || status === 'BROKEN',
  );
  return among(binding)[0] ?? among(defects).at(-1) ?? 'UNPROVEN';
}

function missed({ id }: Loss, defects: DefectProof[]): Objection | undefined {
  const defect = defects.find(({ status }) => status === 'BROKEN');
  if (!defect) return undefined;
  const retry =
    defect.source === 'hand'
      ? `record that with "ledgerlight prove --loss ${id} --by-hand"`
      : `run "ledgerlight prove --loss ${id}"`;
  return {
    cause: 'BROKEN',
    detail: `"${defect.name}" was planted, and ${defect.detail}`,
    remedy: `Strengthen a cited test until it fails on this defect, then ${retry} and commit the record.`,
  };
}

function unproven({ id }: Loss, defects: DefectProof[]): Objection | undefined {
  const breaks = defects.filter(({ source }) => source === 'replay');
  const remedy = `run "ledgerlight prove --loss ${id}" and commit the records.`;
  if (breaks.length === 0) {
    return {
      cause: 'UNPROVEN',
      detail: 'proof is required, and this loss declares no break',
      remedy: `Add "breaks" to its block, then ${remedy}`,
    };
  }
  const defect = breaks.find(({ status }) => status !== 'PROVEN');
  return (
    defect && {
      cause: 'UNPROVEN',
      detail: `proof is required, and the break "${defect.name}" is ${defect.status}: ${defect.detail}`,
      remedy: `With its guards passing, ${remedy}`,
    }
  );
}
