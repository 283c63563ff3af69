import type { Sighting } from '../evidence/model.js';
import type { Judgement } from '../judgement.js';
import type { TestClaim } from '../ledger/types.js';
import type { DeclaredCase, DeclaredTests } from '../repo/declared-tests.js';
import { isScript } from '../repo/script.js';
import { fullKey, functionOf, titleKey } from '../reports/titles.js';
import type { Case } from '../reports/types.js';
import { didYouMean } from '../words.js';
import { checkSource, type SourceCheck } from './source-check.js';

/** The cases that a claim is about. */
export interface Selection {
  cases: Case[];
  /** Declared in the source, and in no report. */
  missing: DeclaredCase[];
  /** Counted by a report that does not say which they are. */
  unlisted: number;
  /** Whether a filter in the run can have left out a cited case unseen. */
  mayBeFiltered: boolean;
  isNarrowed: boolean;
  /** NOT-RUN, when something that the claim names is not there. */
  absence?: Judgement;
}

/** Narrows what the reports show of a file to the claim's `case` and `on`. */
export function selectCases(
  claim: TestClaim,
  label: string,
  sightings: Sighting[],
  source: DeclaredTests | undefined,
): Selection {
  const reported = sightings.flatMap(({ cases }) => cases);
  const script = isScript(claim.test);
  const isCited = claim.case === undefined ? undefined : caseMatcher(claim.case, script);

  // Each runner project that is named must show it all; otherwise they add up.
  const parts = [...new Set(claim.on ?? [undefined])].map((on) => {
    const shown = on === undefined ? reported : reported.filter((test) => test.on === on);
    const check = checkSource(shown, source, script);
    return { on, check, cases: isCited ? check.cases.filter(isCited) : check.cases };
  });
  const checks = parts.map(({ check }) => check);
  const empty = parts.find(({ cases }) => cases.length === 0);
  return {
    cases: parts.flatMap(({ cases }) => cases),
    missing: checks
      .flatMap(({ missing }) => missing)
      .filter(
        ({ suites = [], titleParts }) => isCited?.({ suites, title: titleParts.join('…') }) ?? true,
      ),
    unlisted: isCited ? 0 : sightings.reduce((sum, { unlisted = 0 }) => sum + unlisted, 0),
    mayBeFiltered: !isCited && checks.some(({ isComplete }) => !isComplete),
    isNarrowed: !isCited && checks.some(({ isNarrowed }) => isNarrowed),
    absence: empty && absenceOf(claim, label, empty, reported),
  };
}

type Titled = Pick<Case, 'title' | 'suites'>;

function caseMatcher(cited: string, script: boolean): (test: Titled) => boolean {
  const key = titleKey(cited);
  const isTitled = (suites: readonly string[], title: string): boolean =>
    titleKey(title) === key || fullKey(suites, title) === key;
  if (!script) {
    return (test) =>
      isTitled(test.suites, test.title) ||
      isTitled(test.suites, functionOf(test)) ||
      test.title.startsWith(`${cited}/`);
  }
  return ({ suites, title }) => isTitled(suites, title);
}

function absenceOf(
  claim: TestClaim,
  label: string,
  { on, check }: { on?: string; check: SourceCheck },
  reported: Case[],
): Judgement {
  const notRun = (detail: string, remedy: string): Judgement => ({
    verdict: 'NOT-RUN',
    detail,
    remedy,
  });
  if (reported.length === 0) {
    return notRun(
      `${label} shows ${claim.test} with no cases`,
      'Check that the file declares cases, and that no filter or early stop left them out.',
    );
  }
  if (check.cases.length === 0) {
    const projects = [...new Set(reported.flatMap((test) => test.on ?? []))];
    return notRun(
      `${label} does not show ${claim.test} on "${on}"`,
      projects.length > 0
        ? `Run it under that runner project too.${didYouMean(on ?? '', projects)}`
        : 'This report names no runner projects. Drop "on", and give each its own ledger project.',
    );
  }
  const titles = check.cases.map(({ title }) => title);
  return notRun(
    `${label} shows no case "${claim.case}" in ${claim.test}${on ? ` on "${on}"` : ''}`,
    `Run that case, or cite its own or full title exactly.${didYouMean(claim.case ?? '', titles)}`,
  );
}
