/** Later than the files that a test is about to write, which would otherwise make a report stale. */
const soon = () => Date.now() + 60_000;

/** A Vitest JSON report from `{ 'test/a.test.ts': { 'a case': 'passed' } }`. */
export function vitestReport(files, { root = '/ci/checkout', startTime = soon() } = {}) {
  const testResults = Object.entries(files).map(([file, cases]) => ({
    name: `${root}/${file}`,
    status: Object.values(cases).includes('failed') ? 'failed' : 'passed',
    message: '',
    startTime,
    endTime: startTime,
    assertionResults: Object.entries(cases).map(([title, status]) => ({
      ancestorTitles: [],
      fullName: title,
      title,
      status,
      duration: 4,
      failureMessages: status === 'failed' ? ['AssertionError: expected 1 to be 2'] : [],
      meta: {},
    })),
  }));
  const statuses = Object.values(files).flatMap(Object.values);
  const count = (wanted) => statuses.filter((status) => status === wanted).length;
  return JSON.stringify({
    numTotalTestSuites: testResults.length,
    numTotalTests: statuses.length,
    numPassedTests: count('passed'),
    numFailedTests: count('failed'),
    numPendingTests: count('skipped'),
    numTodoTests: 0,
    startTime,
    success: count('failed') === 0,
    testResults,
  });
}

/** The source of a test file that declares these cases. */
export function testSource(...titles) {
  const cases = titles.map(
    (title) => `test(${JSON.stringify(title)}, () => {\n  expect(guard()).toBe(true);\n});\n`,
  );
  return `import { expect, test } from 'vitest';\n\n${cases.join('\n')}`;
}
