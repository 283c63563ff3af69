import * as v from 'valibot';
import { isScript } from '../repo/script.js';
import { byPath, excerpt, Groups, isFailing } from './cases.js';
import { optionalFlag, optionalNumber, optionalText, shaped } from './json.js';
import { momentOf } from './moment.js';
import type { JsonFormat, Status } from './types.js';

const FORMAT = 'CTRF';

const Test = v.object({
  name: v.string(),
  status: v.string(),
  rawStatus: optionalText,
  duration: optionalNumber,
  message: optionalText,
  filePath: optionalText,
  suite: v.nullish(v.union([v.string(), v.array(v.string())])),
  retries: optionalNumber,
  flaky: optionalFlag,
  extra: v.fallback(
    v.nullish(v.object({ annotations: v.array(v.object({ type: v.string() })) })),
    null,
  ),
});
type Test = v.InferOutput<typeof Test>;

const Run = v.object({
  results: v.object({
    tool: v.nullish(v.object({ name: optionalText })),
    summary: v.nullish(v.object({ start: optionalNumber, failed: optionalNumber })),
    environment: v.nullish(v.object({ commit: optionalText })),
    tests: v.array(Test),
  }),
});

const Signature = v.union([
  v.object({ reportFormat: v.literal('CTRF') }),
  v.object({ results: v.object({ tool: v.object({}), tests: v.unknown() }) }),
]);

export const readCtrf: JsonFormat = (json) => {
  if (!v.is(Signature, json)) return undefined;
  const { tool, summary, environment, tests } = shaped(Run, json, FORMAT).results;
  const isPlaywright = /playwright/i.test(tool?.name ?? '');
  const placed = tests.map((test) => ({ test, ...placeOf(test, isPlaywright) }));

  // Playwright's `filePath` may be a helper's. The suite names the test file, though not in full.
  const fullPaths = new Map<string, string>();
  for (const { test, file } of placed) {
    if (file && isOwnPath(test, file)) fullPaths.set(file, test.filePath ?? file);
  }

  const groups = new Groups();
  for (const { test, file, on, suites } of placed) {
    const path = !file || isOwnPath(test, file) ? test.filePath : (fullPaths.get(file) ?? file);
    groups.of(byPath(path)).cases.push({
      title: test.name,
      suites,
      status: statusOf(test),
      durationMs: test.duration ?? undefined,
      on,
      message: excerpt(test.message),
    });
  }
  const all = groups.all();
  const isUnexplained =
    summary?.failed && !all.some(({ owner, cases }) => owner && cases.some(isFailing));
  return {
    kind: 'tests',
    format: FORMAT,
    groups: all,
    startedAt: momentOf(summary?.start),
    commit: environment?.commit ?? undefined,
    failure: isUnexplained ? {} : undefined,
    fileRemedy: 'Turn off the CTRF reporter\'s "minimal" option, so that it writes "filePath".',
  };
};

/** A suite reads `chromium > cart.spec.ts > totals`, with any of the three left out. */
function placeOf(
  test: Test,
  isPlaywright: boolean,
): { file?: string; on?: string; suites: string[] } {
  const parts = typeof test.suite === 'string' ? test.suite.split(' > ') : (test.suite ?? []);
  const fileAt = parts.findIndex(isScript);
  // Vitest's reporter writes the case's full name as its suite.
  const suites = parts.slice(fileAt + 1, parts.at(-1) === test.name ? -1 : undefined);
  if (!isPlaywright) return { suites };
  return { file: parts[fileAt], on: parts[fileAt - 1] || undefined, suites };
}

function isOwnPath({ filePath }: Test, file: string): boolean {
  const tail = file.replaceAll('\\', '/').replace(/^(\.\.\/)+/, '');
  return `/${filePath}`.replaceAll('\\', '/').endsWith(`/${tail}`);
}

function statusOf({ status, rawStatus, flaky, retries, extra }: Test): Status {
  if (status === 'failed') return 'failed';
  if (status === 'skipped' || status === 'pending' || rawStatus === 'todo') return 'skipped';
  if (status !== 'passed') return 'unknown';
  if (flaky || retries) return 'flaky';
  const isMarked = extra?.annotations.some(({ type }) => type === 'fail');
  if (isMarked || /^(x|expected.?)?fail/i.test(rawStatus ?? '')) return 'expected-failure';
  return /^(pass|ok$|success|expected$|$)/i.test(rawStatus ?? '') ? 'passed' : 'unknown';
}
