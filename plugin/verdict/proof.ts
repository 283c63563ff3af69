import type { Objection } from '../judgement.js';
import type { Loss } from '../ledger/types.js';
import type { ProofFacts } from '../proof/gather.js';
import type { LossProof } from '../proof/types.js';
import type { Settings } from '../settings.js';
import type { ClaimResult } from './types.js';

export function judgeProof(
  _loss: Loss,
  _claims: ClaimResult[],
  _proofs: ProofFacts,
  _settings: Settings,
  _now: number,
): { proof?: LossProof; objection?: Objection } {
  return {};
}
