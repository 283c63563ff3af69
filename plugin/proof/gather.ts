import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { Evidence } from '../evidence/gather.js';
import type { Ledger } from '../ledger/types.js';
import type { Repo } from '../repo/repo.js';
import type { LossProofFacts } from './types.js';

/** By loss id. */
export type ProofFacts = Map<string, LossProofFacts>;

export function proofsFolder(repo: Repo): string {
  return join(repo.root, '.ledgerlight', 'proofs');
}

/** This is part of every check, so a repo without proofs loads none of their code. */
export async function gatherProofs(
  ledger: Ledger,
  repo: Repo,
  evidence: Evidence,
): Promise<ProofFacts> {
  const folder = proofsFolder(repo);
  const records = existsSync(folder) ? await import('./histories.js') : undefined;
  const projects = [...evidence.projects.values()];
  const hasMutants = projects.some(({ mutationReports }) => mutationReports.length > 0);
  const mutations = hasMutants ? await import('./mutations.js') : undefined;
  if (!records && !mutations) return new Map();

  return new Map(
    ledger.losses.map((loss) => [
      loss.id,
      {
        breaks: new Map(),
        byHand: new Map(),
        ...records?.historiesOf(loss, ledger, repo, folder),
        kills: mutations?.killsFor(loss, repo, evidence) ?? [],
      },
    ]),
  );
}
