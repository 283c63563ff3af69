import { claimsOfKind } from '../ledger/claims.js';
import type { Loss } from '../ledger/types.js';
import { changeTimes } from '../repo/change-times.js';
import type { Repo } from '../repo/repo.js';
import type { Settings } from '../settings.js';
import { commitsBeingBuilt } from '../sources/commits-being-built.js';
import { gatherDeclared } from './declared.js';
import type { Evidence } from './model.js';
import { gatherProject } from './project.js';
import { Tree } from './tree.js';

export type { Evidence } from './model.js';

/** Does all the reading for test and light claims. A bad source becomes its project's problem. */
export async function gatherEvidence(
  repo: Repo,
  losses: Loss[],
  settings: Settings,
): Promise<Evidence> {
  const tests = [...new Set(claimsOfKind(losses, 'test').map(({ test }) => test))];
  const tree = new Tree(repo, tests);
  const context = { repo, wait: settings.wait };
  const [commits, ...gathered] = await Promise.all([
    commitsBeingBuilt(repo),
    ...[...settings.projects]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, project]) => gatherProject(name, project, tree, context)),
  ]);

  const since = gathered
    .flatMap(({ origins }) => origins)
    .reduce(
      (time, { startedAt }) => Math.min(time, startedAt ? startedAt.at + startedAt.slack : time),
      Infinity,
    );
  const watched = settings.freshness ? new Set([...tests, ...losses.flatMap(citedSources)]) : [];
  // Git answers while the test files are parsed.
  const changedAt = changeTimes(repo, watched, since);
  const declared = gatherDeclared(
    repo,
    tests,
    gathered.map(({ evidence }) => evidence),
  );

  return {
    projects: new Map(gathered.map(({ summary, evidence }) => [summary.name, evidence])),
    summaries: gathered.map(({ summary }) => summary),
    declared,
    changedAt: await changedAt,
    commitsBeingBuilt: commits,
  };
}

/** The code that a loss's tests and lights are evidence about. */
export function citedSources({ claims }: Loss): string[] {
  return claims.flatMap((claim) => ('file' in claim ? [claim.file] : []));
}
