import { citedSources } from '../evidence/gather.js';
import type { Evidence, LightSighting } from '../evidence/model.js';
import { oldestRun } from '../evidence/origin.js';
import type { EvidenceJudgement } from '../evidence/types.js';
import { type Judgement, worstOf } from '../judgement.js';
import type { LightClaim, Loss } from '../ledger/types.js';
import { isLit, type Light } from '../reports/light.js';
import type { Settings } from '../settings.js';
import { didYouMean } from '../words.js';
import { staleness } from './freshness.js';
import { noReport } from './no-report.js';

export function judgeLightClaim(
  claim: LightClaim,
  loss: Loss,
  evidence: Evidence,
  settings: Settings,
  now: number,
): EvidenceJudgement {
  const project = evidence.projects.get(claim.project);
  if (!project) return noReport(claim.project, evidence.projects.keys());
  if (project.problem) return { verdict: 'NO-REPORT', ...project.problem };

  const label = `the "${claim.light}" light`;
  const named = project.lights.filter(({ light }) => light.name === claim.light);
  const [first, ...others] = named.map((sighting): EvidenceJudgement => {
    const { origin, reportedAt, isConclusion, light } = sighting;
    const subject = {
      label,
      project: claim.project,
      origin,
      files: citedSources(loss),
      datedAt: reportedAt ?? origin.startedAt,
      alwaysAges: !isConclusion,
    };
    const own = stateOf(sighting, label, claim.project);
    return {
      ...worstOf(own, staleness(subject, evidence, settings, now)),
      message: light.detail ?? undefined,
    };
  });
  if (first)
    return { ...worstOf(first, ...others), run: oldestRun(named.map(({ origin }) => origin)) };

  const names = project.lights.map(({ light }) => light.name);
  return {
    verdict: 'NOT-RUN',
    detail: `the "${claim.project}" project has no light named "${claim.light}"`,
    remedy: `Write it with "ledgerlight run ${claim.light} --out <file> -- <command>", and supply that file.${didYouMean(claim.light, names)}`,
  };
}

function stateOf({ light }: LightSighting, label: string, project: string): Judgement {
  const remedy = 'Run its check again, and supply the new light.';
  if (light.light === null || (light.stale && !light.reportedAt)) {
    return { verdict: 'NOT-RUN', detail: `${label} has never been reported`, remedy };
  }
  if (light.stale)
    return { verdict: 'STALE', detail: `${label} has expired at its source`, remedy };
  if (isLit(light))
    return { verdict: 'LIT', detail: `${label} is lit in the "${project}" project` };

  return {
    verdict: 'FAILED',
    detail: `${label} is dark${causeOfDark(light)}`,
    remedy: 'Fix what its check found, then run it again.',
  };
}

function causeOfDark({ light, exitCode, version }: Light): string {
  if (light !== 'lit' && light !== 'dark') return ': its "light" is neither "lit" nor "dark"';
  if (exitCode) return `: its command exited with ${exitCode}`;
  return version && exitCode == null ? ': its command did not finish' : '';
}
