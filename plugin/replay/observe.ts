import { existsSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { gatherEvidence } from '../evidence/gather.js';
import type { TestClaim } from '../ledger/types.js';
import type { Repo } from '../repo/repo.js';
import type { Case, Failure } from '../reports/types.js';
import { DEFAULT_SETTINGS } from '../settings.js';
import { selectCases } from '../verdict/cited-cases.js';
import type { Guard } from './guards.js';
import type { Ending, Execution } from './runner.js';

/** What one run of a guard showed. */
export interface Observation {
  ending: Ending;
  output: string;
  /** Why there is no report to read. Never set for a light. */
  problem?: string;
  cited: Map<TestClaim, CitedCases>;
}

export interface CitedCases {
  cases: Case[];
  /** Set when the file or the run failed around its cases. */
  failure?: Failure;
}

/** Reads the run's report, and picks each claim's cases, just as a verdict would. */
export async function observe(
  { ending, output, reportPath, folder }: Execution,
  { name, claims }: Guard,
  repo: Repo,
  root = folder || undefined,
): Promise<Observation> {
  const observation: Observation = { ending, output, cited: new Map() };
  if (claims.length === 0 || ending.how !== 'exited') return observation;
  if (!existsSync(reportPath))
    return { ...observation, problem: 'nothing was written to {report}' };

  const sources = [{ location: basename(reportPath), baseDir: dirname(reportPath) }];
  const evidence = await gatherEvidence(
    repo,
    [{ id: '', title: '', line: 0, claims, breaks: [] }],
    {
      ...DEFAULT_SETTINGS,
      freshness: false,
      projects: new Map([[name, { sources, root }]]),
    },
  );
  const project = evidence.projects.get(name);

  for (const claim of claims) {
    const all = project?.sightings.get(claim.test) ?? [];
    const sightings = all.filter(({ rivals }) => !rivals);
    const { cases } = selectCases(claim, name, sightings, evidence.declared.get(claim.test));
    const failure = sightings.map((seen) => seen.failure ?? seen.run.failure).find(Boolean);
    observation.cited.set(claim, { cases, failure });
  }
  return { ...observation, problem: project?.problem?.detail };
}
