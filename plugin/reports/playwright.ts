import { parseArgs } from 'node:util';
import * as v from 'valibot';
import { byPath, excerpt, showsFailure } from './cases.js';
import { optionalNumber, optionalText, shaped } from './json.js';
import { momentOf } from './moment.js';
import type { Case, CaseGroup, JsonFormat, Shard, Status } from './types.js';

const FORMAT = 'Playwright JSON';

const TestError = v.object({
  message: optionalText,
  location: v.nullish(v.object({ file: v.string() })),
});

const Test = v.object({
  status: v.string(),
  expectedStatus: v.string(),
  projectName: optionalText,
  results: v.array(
    v.object({ status: optionalText, duration: optionalNumber, error: v.nullish(TestError) }),
  ),
});

const Spec = v.object({ title: v.string(), tests: v.array(Test) });

interface Suite {
  title: string;
  file?: string | null;
  specs: v.InferOutput<typeof Spec>[];
  suites?: Suite[];
}

const Suite: v.GenericSchema<Suite> = v.object({
  title: v.string(),
  file: optionalText,
  specs: v.array(Spec),
  suites: v.optional(v.array(v.lazy(() => Suite))),
});

const Config = v.object({
  rootDir: optionalText,
  argv: v.nullish(v.array(v.string())),
  grepInvert: v.optional(v.unknown()),
  shard: v.nullish(v.object({ current: v.number(), total: v.number() })),
  // Users put what they like in here.
  metadata: v.fallback(v.nullish(v.object({ gitCommit: v.object({ hash: v.string() }) })), null),
});

const Run = v.object({
  config: Config,
  suites: v.array(Suite),
  errors: v.optional(v.array(TestError), []),
  stats: v.nullish(v.object({ startTime: optionalText, unexpected: optionalNumber })),
});

export const readPlaywright: JsonFormat = (json) => {
  if (!('config' in json && 'suites' in json)) return undefined;
  const { config, suites, errors, stats } = shaped(Run, json, FORMAT);
  // A spec's own `file` may be a helper's; the top-level suite's is the test file.
  const groups: CaseGroup[] = suites.map((suite) => ({
    owner: byPath(suite.file && (config.rootDir ? `${config.rootDir}/${suite.file}` : suite.file)),
    cases: casesIn(suite, []),
  }));
  const isUnexplained = Boolean(stats?.unexpected) && !showsFailure({ groups });
  for (const { location, message } of errors) {
    const failure = { message: excerpt(message) };
    if (location) groups.push({ owner: byPath(location.file), cases: [], failure });
  }
  // Stopping after `--max-failures` says nothing against the cases that passed before it.
  const error = errors.find(({ message }) => !message?.includes('Testing stopped early after'));
  return {
    kind: 'tests',
    format: FORMAT,
    groups,
    startedAt: momentOf(stats?.startTime),
    commit: config.metadata?.gitCommit.hash,
    failure: error || isUnexplained ? { message: excerpt(error?.message) } : undefined,
    filtered: Boolean(config.grepInvert) || config.argv?.some((arg) => CASE_FILTER.test(arg)),
    shard: shardOf(config),
  };
};

const CASE_FILTER = /^(-[gG]|--grep|--last-failed|--test-list)|^[^-].*:\d+$/;

function casesIn(suite: Suite, suites: string[]): Case[] {
  const own: Case[] = suite.specs.flatMap(({ title, tests }) =>
    tests.map((test) => ({
      title,
      suites,
      status: statusOf(test),
      durationMs: test.results.at(-1)?.duration ?? undefined,
      on: test.projectName || undefined,
      message: excerpt(test.results.find(({ error }) => error)?.error?.message),
    })),
  );
  return own.concat(
    suite.suites?.flatMap((inner) => casesIn(inner, [...suites, inner.title])) ?? [],
  );
}

function statusOf({ status, expectedStatus, results }: v.InferOutput<typeof Test>): Status {
  if (status === 'unexpected') return 'failed';
  if (status === 'flaky' || status === 'skipped') return status;
  if (status !== 'expected') return 'unknown';
  if (expectedStatus === 'failed') return 'expected-failure';
  if (expectedStatus === 'skipped' || results.length === 0) return 'skipped';
  if (expectedStatus !== 'passed' || results.at(-1)?.status !== 'passed') return 'unknown';
  // A serial group runs again as a whole, so its sound cases pass twice or are skipped first.
  const isSteady = results.every(({ status }) => status === 'passed' || status === 'skipped');
  return isSteady ? 'passed' : 'flaky';
}

/** Legs of a matrix differ in the system that they ran on, or in what they selected. */
function shardOf({ shard, argv, rootDir }: v.InferOutput<typeof Config>): Shard | undefined {
  if (!shard) return undefined;
  const { values } = parseArgs({
    args: argv ?? [],
    strict: false,
    options: {
      project: { type: 'string', multiple: true },
      browser: { type: 'string' },
      config: { type: 'string', short: 'c' },
      grep: { type: 'string', short: 'g' },
    },
  });
  const system = /^[a-z]:|^\/Users\//i.exec(rootDir ?? '')?.[0].length;
  const { project, browser, config, grep } = values;
  return { ...shard, leg: JSON.stringify([shard.total, system, project, browser, config, grep]) };
}
