import type { Ledger } from '../ledger/types.js';
import type { Repo } from '../repo/repo.js';

export type ProofFacts = Map<string, never>;

export async function gatherProofs(
  _ledger: Ledger,
  _repo: Repo,
  _evidence: unknown,
): Promise<ProofFacts> {
  return new Map<string, never>();
}
