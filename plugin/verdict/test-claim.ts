import { citedSources } from '../evidence/gather.js';
import type { Evidence, ProjectEvidence, Sighting } from '../evidence/model.js';
import { oldestRun } from '../evidence/origin.js';
import type { CaseResult, EvidenceJudgement } from '../evidence/types.js';
import { type Judgement, worstOf } from '../judgement.js';
import type { Loss, TestClaim } from '../ledger/types.js';
import { isFailing } from '../reports/cases.js';
import { shownTitle } from '../reports/titles.js';
import type { Case } from '../reports/types.js';
import type { Settings } from '../settings.js';
import { failureIn, passIn, skipsIn } from './case-verdicts.js';
import { selectCases } from './cited-cases.js';
import { staleness } from './freshness.js';
import { noReport } from './no-report.js';

export function judgeTestClaim(
  claim: TestClaim,
  loss: Loss,
  evidence: Evidence,
  settings: Settings,
  now: number,
): EvidenceJudgement {
  const project = evidence.projects.get(claim.project);
  if (!project) return noReport(claim.project, evidence.projects.keys());
  const problem = project.problem ?? project.testProblem;
  if (problem) return { verdict: 'NO-REPORT', ...problem };
  if (project.testReports === 0) {
    const detail = `no test report was supplied for the "${claim.project}" project`;
    return { ...noReport(claim.project, []), detail };
  }

  const label = `the "${claim.project}" report`;
  const all = project.sightings.get(claim.test) ?? [];
  const sightings = all.filter(({ rivals }) => !rivals);
  // What may be another file proves nothing, but neither may it be overlooked when it did not pass.
  const doubtful = all.find((one) => one.rivals && (sightings.length === 0 || !isClean(one)));
  const doubt = doubtful && ambiguity(claim, label, doubtful.rivals ?? []);
  if (sightings.length === 0) return doubt ?? absence(claim, label, project);

  const source = evidence.declared.get(claim.test);
  const selection = selectCases(claim, label, sightings, source);
  const runs = [...new Set(sightings.map(({ run }) => run))];
  const files = [claim.test, ...citedSources(loss)];
  const judgement = worstOf<EvidenceJudgement>(
    passIn(selection, label),
    failureIn(selection, label, sightings),
    selection.absence,
    doubt,
    ...runs.map((origin) => {
      const subject = { label, project: claim.project, origin, files, datedAt: origin.startedAt };
      return staleness(subject, evidence, settings, now);
    }),
    skipsIn(selection, label, sightings),
    source?.isSuspect ? unparsed(claim) : undefined,
  );
  return { ...judgement, cases: selection.cases.map(resultOf), run: oldestRun(runs) };
}

function unparsed({ test }: TestClaim): Judgement {
  return {
    verdict: 'SKIPPED',
    detail: `${test} does not parse, and seems to hold an "only" or an expected failure`,
    remedy: 'Remove that mark, or write the file in standard JavaScript or TypeScript.',
  };
}

function isClean({ cases, failure, unlisted }: Sighting): boolean {
  return !failure && !unlisted && cases.every(({ status }) => status === 'passed');
}

function absence({ test }: TestClaim, label: string, { fileRemedy }: ProjectEvidence): Judgement {
  return {
    verdict: 'NOT-RUN',
    detail: `${test} is not in ${label}${fileRemedy ? ', whose cases name no file' : ''}`,
    remedy:
      fileRemedy ?? "Include the file in that project's run, or cite the project that runs it.",
  };
}

function ambiguity({ test, project }: TestClaim, label: string, rivals: string[]): Judgement {
  const others = rivals.filter((rival) => rival !== test.normalize('NFC')).sort();
  if (others.length === 0) {
    return {
      verdict: 'NOT-RUN',
      detail: `${label} shows a file like ${test}, but under another checkout than its other files`,
      remedy: 'Supply a separate report for each checkout or package, instead of a merged one.',
    };
  }
  const more = others.length > 1 ? ` and ${others.length - 1} more` : '';
  return {
    verdict: 'NOT-RUN',
    detail: `the name in ${label} fits ${test}, but also ${others[0]}${more}`,
    remedy: `Say which folder the run started in, with "--root ${project}=<dir>" or the project's "root" option.`,
  };
}

function resultOf(test: Case): CaseResult {
  const { durationMs, on, message } = test;
  const status = isFailing(test) ? 'failed' : test.status === 'passed' ? 'passed' : 'skipped';
  return { title: shownTitle(test), status, durationMs, on, message };
}
