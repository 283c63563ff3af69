import { gatherEvidence } from './evidence/gather.js';
import { projectsOf } from './ledger/claims.js';
import type { Ledger } from './ledger/types.js';
import { gatherProofs } from './proof/gather.js';
import { gatherFacts } from './repo/facts.js';
import { openRepo } from './repo/repo.js';
import { compareWithApproval } from './review/compare.js';
import type { Settings } from './settings.js';
import { judgeLedger } from './verdict/ledger.js';
import type { LedgerResult } from './verdict/types.js';

/**
 * Gathers what the verdicts depend on, then judges. The CLI, the Docusaurus plugin and the remark
 * plugin all come through here. Results are in the order of `ledgers`.
 */
export async function check(ledgers: Ledger[], settings: Settings): Promise<LedgerResult[]> {
  const results: LedgerResult[] = [];
  for (const root of new Set(ledgers.map(({ repo }) => repo))) {
    const inRepo = ledgers.filter(({ repo }) => repo === root);
    results.push(...(await checkRepo(root, inRepo, settings)));
  }

  const notes = unusedProjects(ledgers, settings).map(
    (name) => `No claim uses the "${name}" report.`,
  );
  return results
    .sort((a, b) => ledgers.indexOf(a.ledger) - ledgers.indexOf(b.ledger))
    .map((result) => ({ ...result, notes: [...result.notes, ...notes] }));
}

/** Ledgers that share a repo share one reading of its reports, and one round of git calls. */
async function checkRepo(
  root: string,
  ledgers: Ledger[],
  settings: Settings,
): Promise<LedgerResult[]> {
  const repo = await openRepo(root);
  const losses = ledgers.flatMap((ledger) => ledger.losses);
  const [facts, evidence] = await Promise.all([
    gatherFacts(repo, losses),
    gatherEvidence(repo, losses, settings),
  ]);

  // Taken now, because gathering may have waited for a workflow run.
  const now = Date.now();
  return Promise.all(
    ledgers.map(async (ledger) => {
      const [proofs, review] = await Promise.all([
        gatherProofs(ledger, repo, evidence),
        compareWithApproval(ledger, repo, settings),
      ]);
      return judgeLedger(ledger, { facts, evidence, proofs, review, settings, now });
    }),
  );
}

function unusedProjects(ledgers: Ledger[], settings: Settings): string[] {
  const used = new Set(ledgers.flatMap(({ losses }) => [...projectsOf(losses)]));
  return [...settings.projects.keys()].filter((name) => !used.has(name)).sort();
}
