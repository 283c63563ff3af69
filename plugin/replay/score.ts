import { isFailing } from '../reports/cases.js';
import { shownTitle } from '../reports/titles.js';
import type { Case } from '../reports/types.js';
import type { Guard } from './guards.js';
import type { CitedCases, Observation } from './observe.js';
import { caught, inconclusive, MISSED, type Outcome } from './outcomes.js';
import type { Ending } from './runner.js';

const NOTHING: CitedCases = { cases: [] };

/** From a case that imports the broken file, or spawns it, only when it runs. */
const IMPORT_FAILURE =
  /Cannot find (module|package) '|ERR_MODULE_NOT_FOUND|Failed to (load url|resolve import)|\b(Import|ModuleNotFound|Indentation)Error\b/;

/** Why the run on unbroken code is no ground for comparison; nothing when it is. */
export function faultOfBaseline(guard: Guard, baseline: Observation): Outcome | undefined {
  const { ending, output, problem } = baseline;
  const fault = faultOfEnding(guard, baseline, 'before the break');
  if (fault) return fault;
  if (guard.claims.length === 0 && !succeeded(ending)) {
    return inconclusive('red-baseline', `the light "${guard.name}" is dark unbroken`, output);
  }
  if (problem) {
    const detail = `the runner "${guard.name}" left no usable report before the break`;
    return inconclusive('runner-failed', detail, `${output}\n${problem}`);
  }

  for (const claim of guard.claims) {
    const { cases, failure } = baseline.cited.get(claim) ?? NOTHING;
    const red = cases.find(isFailing) ?? failure;
    if (red) return inconclusive('red-baseline', `${claim.test} fails unbroken`, red.message);
    if (!cases.some(({ status }) => status === 'passed')) {
      return inconclusive('empty-baseline', `no cited case of ${claim.test} ran unbroken`, output);
    }
  }
  return undefined;
}

/** Compares the run on broken code with a sound baseline. */
export function score(
  guard: Guard,
  baseline: Observation,
  broken: Observation,
  expected: string | undefined,
): Outcome {
  const fault = faultOfEnding(guard, broken, 'with the break');
  if (fault) return fault;
  if (guard.claims.length > 0) return scoreTests(guard, baseline, broken, expected);
  if (succeeded(broken.ending)) return MISSED;
  return contains(broken.output, expected)
    ? caught(guard.name)
    : wrongFailure(`the light "${guard.name}"`, broken.output);
}

function scoreTests(
  guard: Guard,
  baseline: Observation,
  broken: Observation,
  expected: string | undefined,
): Outcome {
  if (broken.problem) {
    const detail = `the runner "${guard.name}" left no usable report with the break`;
    return inconclusive('runner-failed', detail, `${broken.output}\n${broken.problem}`);
  }

  const failed: Case[] = [];
  let doubt: Outcome | undefined;
  for (const claim of guard.claims) {
    const before = (baseline.cited.get(claim) ?? NOTHING).cases.filter(hasPassed);
    const passedBefore = new Set(before.map(identityOf));
    const { cases, failure } = broken.cited.get(claim) ?? NOTHING;
    const after = cases.filter((found) => passedBefore.has(identityOf(found)));
    failed.push(...after.filter(({ status }) => status === 'failed'));

    // Some formats show a failure to load as a case of its own.
    const around = failure ?? cases.find(({ status }) => status === 'failed');
    if (around) doubt ??= doesNotLoad(claim.test, around.message);
    else if (after.filter(hasPassed).length < before.length) {
      const detail = `some cited cases of ${claim.test} neither passed nor failed with the break`;
      doubt ??= inconclusive('did-not-run', detail);
    }
  }

  const catcher = failed.find(({ message = '', ...found }) =>
    expected === undefined
      ? !IMPORT_FAILURE.test(message)
      : contains(`${shownTitle(found)}\n${message}`, expected),
  );
  if (catcher) return caught(shownTitle(catcher));
  const [other] = failed;
  if (other && expected !== undefined) return wrongFailure(`"${shownTitle(other)}"`, other.message);
  return doubt ?? MISSED;
}

function faultOfEnding({ name }: Guard, run: Observation, when: string): Outcome | undefined {
  const { ending, output } = run;
  const runner = `the runner "${name}"`;
  switch (ending.how) {
    case 'exited':
      return undefined;
    case 'timed-out':
      return inconclusive('timeout', `${runner} timed out ${when}`, output);
    case 'killed':
      return inconclusive('runner-failed', `${runner} died of ${ending.signal} ${when}`, output);
    case 'not-started':
      return inconclusive('runner-failed', `${runner} could not be started`, ending.cause);
  }
}

function doesNotLoad(test: string, message: string | undefined): Outcome {
  return inconclusive(
    'does-not-load',
    `${test} no longer loads, or fails around its cases`,
    message,
  );
}

function wrongFailure(guard: string, output: string | undefined): Outcome {
  return inconclusive('wrong-failure', `${guard} failed, but without the "expect" text`, output);
}

function succeeded(ending: Ending): boolean {
  return ending.how === 'exited' && ending.code === 0;
}

function hasPassed({ status }: Case): boolean {
  return status === 'passed';
}

/** Runners wrap and indent their messages. */
function contains(text: string, expected = ''): boolean {
  const squeezed = (words: string): string => words.replace(/\s+/g, ' ').trim();
  return squeezed(text).includes(squeezed(expected));
}

function identityOf(found: Case): string {
  return `${found.on ?? ''}\0${shownTitle(found)}`;
}
