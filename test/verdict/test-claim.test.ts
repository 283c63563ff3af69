// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these strings are source text
import { describe, expect, test } from 'vitest';
import { fixture, judge, junit, playwrightReport, verdictOf } from '../support/evidence.js';
import { testSource, vitestReport } from '../support/reports.js';

const ran = (source, titles, config) => ({
  'a.spec.ts': source,
  'reports/r.json': playwrightReport(
    { 'a.spec.ts': titles.map((title) => [title].flat()) },
    config,
  ),
});

test.each([
  [{ a: 'passed', b: 'passed' }, 'LIT', '2 of 2 cases passed in the "p" report'],
  [{ a: 'skipped', b: 'todo' }, 'SKIPPED', '2 of 2 cases were skipped in the "p" report'],
  [{ a: 'failed', b: 'skipped' }, 'FAILED', '1 of 2 cases failed in the "p" report'],
  [{ a: 'passed', b: 'odd' }, 'FAILED', '1 of 2 cases has an unknown status in the "p" report'],
  [{ a: 'passed' }, 'SKIPPED', '1 of 2 cases did not run in the "p" report, such as "b"'],
  [{}, 'NOT-RUN', 'the "p" report shows a.test.ts with no cases'],
])('%j is %s: %s', async (cases, verdict, detail) => {
  const files = {
    'a.test.ts': testSource('a', 'b'),
    'reports/r.json': vitestReport({ 'a.test.ts': cases }),
  };
  expect(await judge(files, 'a.test.ts')).toMatchObject({ verdict, detail });
});

test('a project with no report is told both ways to supply one', async () => {
  const { verdict, remedy } = await judge(ran('', ['a']), { test: 'a.spec.ts', project: 'e2e' });
  expect(verdict).toBe('NO-REPORT');
  expect(remedy).toMatch(/--report e2e=.*"reports" option/);
});

describe('the source reveals what a report hides', () => {
  test.each([
    ["it('adds', f); it('adds rope', f);", ['adds rope'], 'SKIPPED'],
    ["it('rope', f); it('adds rope', f);", ['adds rope'], 'SKIPPED'],
    ["it('rope', f); it.each(r)('%s rope', f);", ['red rope'], 'SKIPPED'],
    [
      "it('a', f); it('a', f);",
      [
        ['a', 'chromium'],
        ['a', 'webkit'],
      ],
      'SKIPPED',
    ],
    ["it.only('a', f); it.each(r)('b %s', f);", ['a'], 'SKIPPED'],
    ["it.only('a', f); contract();", ['a'], 'SKIPPED'],
    ["it.todo('a');", ['a'], 'SKIPPED'],
    ["it.fails.each(r)('a %s', f);", ['a 1'], 'FAILED'],
    ['for (const n of r) it.failing(`a ${n}`, f);', ['a 1'], 'FAILED'],
    ["test.fail(); test('a', f);", ['a'], 'FAILED'],
  ])('%s', async (source, titles, verdict) => {
    expect(await verdictOf(ran(source, titles), 'a.spec.ts')).toBe(verdict);
  });

  test('a title that two suites share must show in both', async () => {
    const source = "describe('x', () => it('a', f)); describe('y', () => it('a', f));";
    const report = junit(['name="x > a"', 'name="x > a"'], 'name="a.test.ts"');
    expect(await verdictOf({ 'a.test.ts': source, 'reports/r.xml': report }, 'a.test.ts')).toBe(
      'SKIPPED',
    );
  });

  test('an expected failure darkens a claim on it, and not on its sibling', async () => {
    const files = ran("it.fails('a', f); it('b', f);", ['a', 'b']);
    expect(await verdictOf(files, { test: 'a.spec.ts', case: 'a' })).toBe('FAILED');
    expect(await verdictOf(files, { test: 'a.spec.ts', case: 'b' })).toBe('LIT');
  });
});

test.each([
  ["const options = { fails: true }; test('a', options, f);", 'FAILED'],
  ["// @flow\nconst n: number = 1; test.failing('a', f);", 'FAILED'],
  ["const n: ?{| a: 1 |} = x |> f; test.failing('a', f);", 'SKIPPED'],
  ["const n: ?{| a: 1 |} = x |> f; test.each([1])('a', f);", 'LIT'],
])('a passing report of %j is %s', async (source, verdict) => {
  const files = { 'a.test.js': source, 'reports/r.xml': junit(['name="a" file="a.test.js"']) };
  expect(await verdictOf(files, 'a.test.js')).toBe(verdict);
});

describe('no false alarm is raised', () => {
  test.each([
    ["test.each([[1, 2]])('adds %i to $b', f);", ['adds 1 to 2']],
    ["test.each([])('never', f); test('a', f);", ['a']],
    ['test(`rate ${RATE}`, f); test(name, f);', ['rate 5', 'other']],
    ["for (const row of []) test('never', f); test('a', f);", ['a']],
    ["const unused = () => test('never', f); contract();", ['from a helper']],
    ["import { test as base } from 'x'; const t = base.extend({}); t('a', f);", ['a']],
    ["test('a', async () => { await test.step('s', f); test.fail(isMac, 'why'); });", ['a']],
    ["test('a', () => { if (isMac) test.fail(); });", ['a']],
    ["if (isMac) test.fails('a', f); else test('a', f);", ['a']],
    ["(isMac ? test.fails : test)('a', f);", ['a']],
    ["test.describe.only('', () => { test('a', f); contract(); });", ['a', 'b']],
    ["test('  two\\nlines ', f); test('a  b', f);", ['twolines', 'a  b']],
    ["test('a' +", ['b']],
  ])('%s', async (source, titles) => {
    expect(await verdictOf(ran(source, titles), 'a.spec.ts')).toBe('LIT');
  });

  test('by Python that only looks like a test', async () => {
    const source = [
      '"""\ndef test_in_docs(): pass\n"""',
      '@pytest.fixture\ndef test_client(): pass',
      'class Base:\n    def test_inherited(self): pass',
      '@pytest.mark.xfail(sys.platform == "win32", reason="x")\ndef test_a():\n    def test_inner(): pass',
      'class TestB:\n    @pytest.mark.parametrize(\n        "n", [1]\n    )\n    def test_b(self, n): pass',
    ].join('\r\n\r\n');
    const report = junit([
      'classname="test_x" name="test_a"',
      'classname="test_x.TestB" name="test_b[1]"',
    ]);
    expect(await verdictOf({ 'test_x.py': source, 'reports/r.xml': report }, 'test_x.py')).toBe(
      'LIT',
    );
  });
});

test.each([
  ['cart-locks', 'LIT'],
  ['cart: locks', 'LIT'],
  ['cart unlocks', 'SKIPPED'],
])('a declared "locks" that a reporter shows as "%s" is %s', async (name, verdict) => {
  const files = {
    'a.test.js': "describe('cart', () => it('locks', f));",
    'reports/r.xml': junit([`name="${name}" classname="${name}" file="a.test.js"`]),
  };
  expect(await verdictOf(files, 'a.test.js')).toBe(verdict);
});

test.each([
  ['def test_cart(): pass', 'test_cart', 'LIT'],
  ['@pytest.mark.xdist_group("db")\ndef test_a(): pass', 'test_a@db', 'LIT'],
  ['@pytest.mark.xfail(\n    reason="x",\n)\ndef test_a(): pass', 'test_a', 'FAILED'],
  ['@pytest.mark.xfail(\n    WINDOWS, reason="x"\n)\ndef test_a(): pass', 'test_a', 'LIT'],
  ['pytestmark = [\n  pytest.mark.xfail,\n]\ndef test_a(): pass', 'test_a', 'FAILED'],
  ['pytestmark = pytest.mark.xfail(WINDOWS)\ndef test_a(): pass', 'test_a', 'LIT'],
])('in Python, %j that passed as %s is %s', async (source, name, verdict) => {
  const report = junit([`classname="tests.test_cart" name="${name}"`]);
  const files = { 'tests/test_cart.py': source, 'reports/r.xml': report };
  expect(await verdictOf(files, 'tests/test_cart.py')).toBe(verdict);
});

test.each([
  ["test.beforeEach(f); test('a', f);", 'LIT'],
  ["test('a', f); contract();", 'SKIPPED'],
  ['for (const n of r) test(`${n}`, f);', 'SKIPPED'],
])('under a visible filter, %s is %s', async (source, verdict) => {
  expect(await verdictOf(ran(source, ['a'], { argv: ['--grep', 'a'] }), 'a.spec.ts')).toBe(verdict);
});

describe('`case`', () => {
  const source = "describe('cart', () => describe('tax', () => it('a > b', f)));";

  test.each([
    ['a > b', 'LIT'],
    ['cart tax a > b', 'LIT'],
    ['cart › tax › a > b', 'LIT'],
    ['b', 'NOT-RUN'],
    ['cart', 'NOT-RUN'],
  ])('"%s" is %s however the reporter joins titles', async (title, verdict) => {
    for (const name of ['cart > tax > a > b', 'cart tax a > b']) {
      const files = {
        'a.test.ts': source,
        'reports/r.xml': junit([`name="${name}" file="a.test.ts"`]),
      };
      expect(await verdictOf(files, { test: 'a.test.ts', case: title })).toBe(verdict);
    }
  });

  test.each([
    ['TestStore', 'SKIPPED'],
    ['TestStore/memory', 'LIT'],
  ])('a Go function takes in its subtests: %s is %s', async (title, verdict) => {
    const files = {
      'go.mod': fixture('repo/gateway/go.mod'),
      'store/store_test.go': fixture('repo/gateway/store/store_test.go'),
      'reports/r.jsonl': fixture('go/mixed.jsonl'),
    };
    expect(await verdictOf(files, { test: 'store/store_test.go', case: title })).toBe(verdict);
  });

  test('a near miss is suggested', async () => {
    const { remedy } = await judge(ran('', ['adds rope']), { test: 'a.spec.ts', case: 'add rope' });
    expect(remedy).toContain('Did you mean "adds rope"?');
  });
});

test.each([
  [undefined, 'SKIPPED'],
  [['chromium'], 'LIT'],
  [['chromium', 'webkit'], 'SKIPPED'],
  [['chromium', 'mobile'], 'SKIPPED'],
  [['chromium', 'firefox'], 'NOT-RUN'],
])('`on: %j` is %s', async (on, verdict) => {
  const tests = [
    ['a', 'chromium'],
    ['b', 'chromium'],
    ['a', 'webkit'],
    ['b', 'webkit', 'skipped'],
    ['a', 'mobile'],
  ];
  expect(await verdictOf(ran(testSource('a', 'b'), tests), { test: 'a.spec.ts', on })).toBe(
    verdict,
  );
});

test("a JUnit host name is never taken for a runner's project", async () => {
  const files = {
    'a.test.ts': '',
    'reports/r.xml': junit(['name="a"'], 'name="a.test.ts" hostname="box-7"'),
  };
  expect(JSON.stringify(await judge(files, 'a.test.ts'))).not.toContain('box-7');
});
