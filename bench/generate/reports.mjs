// Each writer turns planned test files into a report, with the fields that its runner writes.
import { writeFiles } from '../scratch.mjs';
import { GO_MODULE } from './code.mjs';

const CHECKOUT = '/home/runner/work/shop/shop';
const FAILURE = "AssertionError: expected 'settled' to be 'repeated'";

const statusOf = ({ failed }) => (failed ? 'failed' : 'passed');
const casesIn = (tests) => tests.flatMap(({ cases }) => cases);
const failuresIn = (tests) => casesIn(tests).filter(({ failed }) => failed).length;
const totalsOf = (tests) => ({ total: casesIn(tests).length, failed: failuresIn(tests) });
const timestamp = () => new Date().toISOString();

/** `output` is what each case printed. */
export function junit(tests, output = '') {
  const counts = (some) =>
    `tests="${casesIn(some).length}" failures="${failuresIn(some)}" errors="0"`;
  const testcase = ({ path, name }, { title, duration, failed }) =>
    [
      `    <testcase classname="${path}" name="${name} &gt; ${title}" time="${(duration / 1000).toFixed(6)}">\n`,
      failed ? `      <failure message="${FAILURE}" type="AssertionError"/>\n` : '',
      output && `      <system-out>${output}</system-out>\n`,
      '    </testcase>\n',
    ].join('');
  const suites = tests.map(
    (test) =>
      `  <testsuite name="${test.path}" timestamp="${timestamp()}" hostname="ci" ${counts([test])} skipped="0" time="0.4">\n${test.cases.map((one) => testcase(test, one)).join('')}  </testsuite>\n`,
  );
  return `<?xml version="1.0" encoding="UTF-8" ?>\n<testsuites name="vitest tests" ${counts(tests)}>\n${suites.join('')}</testsuites>\n`;
}

function jestLike(tests, ofRun, ofCase) {
  const { total, failed } = totalsOf(tests);
  const startTime = Date.now();
  return JSON.stringify({
    numTotalTestSuites: tests.length,
    numTotalTests: total,
    numPassedTests: total - failed,
    numFailedTests: failed,
    numPendingTests: 0,
    numTodoTests: 0,
    startTime,
    success: failed === 0,
    testResults: tests.map((test) => ({
      assertionResults: test.cases.map((one) => ({
        ancestorTitles: [test.name],
        fullName: `${test.name} ${one.title}`,
        status: statusOf(one),
        title: one.title,
        duration: one.duration,
        failureMessages: one.failed ? [FAILURE] : [],
        ...ofCase,
      })),
      startTime,
      endTime: startTime,
      status: statusOf({ failed: failuresIn([test]) }),
      message: '',
      name: `${CHECKOUT}/${test.path}`,
    })),
    ...ofRun,
  });
}

const vitest = (tests) => jestLike(tests, {}, { meta: {}, tags: [] });

const jest = (tests) =>
  jestLike(
    tests,
    { numRuntimeErrorTestSuites: 0, openHandles: [], wasInterrupted: false },
    {
      failing: false,
      failureDetails: [],
      invocations: 1,
      location: null,
      numPassingAsserts: 2,
      retryReasons: [],
    },
  );

function playwright(tests) {
  const { total, failed } = totalsOf(tests);
  const startTime = timestamp();
  const project = { id: 'chromium', name: 'chromium', testDir: CHECKOUT };
  const resultOf = (one) => ({
    ...{
      workerIndex: 0,
      status: statusOf(one),
      duration: Math.round(one.duration),
      retry: 0,
      startTime,
    },
    ...{
      errors: one.failed ? [{ message: FAILURE }] : [],
      stdout: [],
      stderr: [],
      attachments: [],
    },
  });
  const runOf = (one) => ({
    ...{ timeout: 30_000, annotations: [], projectId: project.id, projectName: project.name },
    expectedStatus: 'passed',
    results: [resultOf(one)],
    status: one.failed ? 'unexpected' : 'expected',
  });
  const suites = tests.map(({ path: file, name, cases }) => {
    const specs = cases.map((one, index) => ({
      ...{ title: one.title, ok: !one.failed, tags: [], tests: [runOf(one)] },
      ...{ id: `${name}-${index}`, file, line: 10 + 6 * index, column: 3 },
    }));
    return {
      title: file,
      file,
      line: 0,
      specs: [],
      suites: [{ title: name, file, line: 4, specs }],
    };
  });
  return JSON.stringify({
    config: {
      argv: ['node', 'playwright', 'test'],
      rootDir: CHECKOUT,
      projects: [project],
      shard: null,
    },
    suites,
    errors: [],
    stats: { startTime, expected: total - failed, skipped: 0, unexpected: failed, flaky: 0 },
  });
}

function mocha(tests) {
  const entries = tests.flatMap(({ path, name, cases }) =>
    cases.map(({ title, duration, failed }) => ({
      title,
      fullTitle: `${name} ${title}`,
      file: `${CHECKOUT}/${path}`,
      duration: Math.round(duration),
      currentRetry: 0,
      err: failed ? { message: FAILURE } : {},
    })),
  );
  const passes = entries.filter(({ err }) => !err.message);
  const failures = entries.filter(({ err }) => err.message);
  const counts = { tests: entries.length, passes: passes.length, failures: failures.length };
  const stats = {
    suites: tests.length,
    ...counts,
    pending: 0,
    start: timestamp(),
    end: timestamp(),
  };
  return JSON.stringify({ stats, tests: entries, pending: [], failures, passes }, undefined, 2);
}

function ctrf(tests) {
  const { total, failed } = totalsOf(tests);
  const counts = { tests: total, passed: total - failed, failed, pending: 0, skipped: 0, other: 0 };
  const entries = tests.flatMap(({ path, name, cases }) =>
    cases.map((one) => ({
      ...{
        name: one.title,
        suite: [name],
        duration: one.duration,
        filePath: `${CHECKOUT}/${path}`,
      },
      ...{
        status: statusOf(one),
        rawStatus: statusOf(one),
        type: 'unit',
        retries: 0,
        flaky: false,
      },
    })),
  );
  const summary = { ...counts, start: Date.now(), stop: Date.now() };
  const results = { tool: { name: 'vitest' }, summary, tests: entries };
  return JSON.stringify({ reportFormat: 'CTRF', specVersion: '0.0.0', results }, undefined, 2);
}

function goTest(tests) {
  const Time = timestamp();
  const events = [...new Set(tests.map(({ folder }) => folder))].flatMap((folder) => {
    const inPackage = tests.filter((test) => test.folder === folder);
    const event = (Action, fields) => ({
      Time,
      Action,
      Package: `${GO_MODULE}/${folder}`,
      ...fields,
    });
    const eventsOf = ({ goName: Test, failed }) => [
      event('run', { Test }),
      event('output', { Test, Output: `=== RUN   ${Test}\n` }),
      event('output', { Test, Output: `--- ${failed ? 'FAIL' : 'PASS'}: ${Test} (0.00s)\n` }),
      event(failed ? 'fail' : 'pass', { Test, Elapsed: 0 }),
    ];
    const end = event(failuresIn(inPackage) ? 'fail' : 'pass', { Elapsed: 0.4 });
    return [event('start'), ...casesIn(inPackage).flatMap(eventsOf), end];
  });
  return events.map((event) => `${JSON.stringify(event)}\n`).join('');
}

export const FORMATS = [
  { name: 'JUnit XML', file: 'junit.xml', write: junit },
  { name: 'Vitest JSON', file: 'vitest.json', write: vitest },
  { name: 'Jest JSON', file: 'jest.json', write: jest },
  { name: 'Playwright JSON', file: 'playwright.json', write: playwright },
  { name: 'Mocha JSON', file: 'mocha.json', write: mocha },
  { name: 'CTRF', file: 'ctrf.json', write: ctrf },
  { name: 'go test -json', file: 'go.jsonl', write: goTest, language: 'go' },
];

/** Returns the report's path from the project's root. */
export function saveReport({ root }, name, content) {
  writeFiles(root, { [`reports/${name}`]: content });
  return `reports/${name}`;
}

/** The test files, dealt evenly into `count` shards. */
export function shardsOf(tests, count) {
  const share = Math.ceil(tests.length / count);
  return Array.from({ length: Math.ceil(tests.length / share) }, (_, index) =>
    tests.slice(index * share, (index + 1) * share),
  );
}
