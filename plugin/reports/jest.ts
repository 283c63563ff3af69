import * as v from 'valibot';
import { byPath, excerpt, showsFailure } from './cases.js';
import { optionalFlag, optionalNumber, optionalText, shaped } from './json.js';
import { momentOf } from './moment.js';
import type { Case, CaseGroup, JsonFormat, Status } from './types.js';

const Assertion = v.object({
  title: v.string(),
  ancestorTitles: v.nullish(v.array(v.string())),
  status: v.string(),
  duration: optionalNumber,
  failureMessages: v.nullish(v.array(optionalText)),
  invocations: optionalNumber,
  failing: optionalFlag,
  wouldRun: optionalFlag,
});

const File = v.object({
  name: v.string(),
  status: v.string(),
  message: optionalText,
  assertionResults: v.array(Assertion),
});

const Run = v.object({
  startTime: optionalNumber,
  success: optionalFlag,
  wasInterrupted: optionalFlag,
  numFailedTests: optionalNumber,
  testResults: v.array(File),
});

/** Jest's JSON, and Vitest's, which copies it. */
export const readJest: JsonFormat = (json) => {
  if (!('testResults' in json)) return undefined;
  const isJest = 'numRuntimeErrorTestSuites' in json;
  const format = isJest ? 'Jest JSON' : 'Vitest JSON';
  const run = shaped(Run, json, format);
  const groups = run.testResults.map((file) => groupOf(file, isJest));
  const saysFailed = run.success === false || run.wasInterrupted || Boolean(run.numFailedTests);
  return {
    kind: 'tests',
    format,
    groups,
    startedAt: momentOf(run.startTime),
    failure: saysFailed && !showsFailure({ groups }) ? {} : undefined,
  };
};

function groupOf(file: v.InferOutput<typeof File>, isJest: boolean): CaseGroup {
  const cases = file.assertionResults.map(caseOf);
  const isClean = /^(passed|focused|skipped|pending)$/.test(file.status);
  // Jest's message repeats its cases' failures; Vitest's holds only the file's own.
  const hasOwnError = isJest ? file.message?.includes('Test suite failed to run') : file.message;
  const failedAround =
    !isClean && (hasOwnError || !cases.some(({ status }) => status === 'failed'));
  return {
    owner: byPath(file.name),
    cases,
    failure: failedAround ? { message: excerpt(file.message) } : undefined,
  };
}

function caseOf(assertion: v.InferOutput<typeof Assertion>): Case {
  return {
    title: assertion.title,
    suites: assertion.ancestorTitles ?? [],
    status: statusOf(assertion),
    durationMs: assertion.duration ?? undefined,
    message: excerpt(assertion.failureMessages?.[0]),
  };
}

function statusOf(assertion: v.InferOutput<typeof Assertion>): Status {
  const { status, invocations, failureMessages } = assertion;
  if (status === 'failed') return 'failed';
  if (status !== 'passed') {
    return /^(skipped|pending|todo|disabled)$/.test(status) ? 'skipped' : 'unknown';
  }
  // `jest --collectTests` runs nothing and calls it all passed.
  if (assertion.wouldRun || invocations === 0) return 'skipped';
  if (assertion.failing) return 'expected-failure';
  return (invocations ?? 1) > 1 || failureMessages?.length ? 'flaky' : 'passed';
}
