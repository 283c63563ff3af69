import { describe, expect, test } from 'vitest';
import { judge, judgeAll, junit, playwrightReport, verdictOf } from '../support/evidence.js';
import { vitestReport } from '../support/reports.js';
import { workspace } from '../support/workspace.js';

const passing = (...paths) => junit(paths.map((path) => `name="a" file="${path}"`));
const classes = (...names) => junit(names.map((name) => `name="a" classname="${name}"`));
const empty = (...paths) => Object.fromEntries(paths.map((path) => [path, '']));

/** Which files of the tree a report lights. */
async function litBy(report, tree, project) {
  const { root } = workspace({ ...tree, 'r.xml': report });
  const files = Object.keys(tree);
  const judgements = await judgeAll(
    root,
    ['r.xml'],
    files.map((test) => ({ test })),
    { project },
  );
  return files.filter((_, index) => judgements[index].verdict === 'LIT');
}

describe('paths', () => {
  const tree = empty('test/a.test.ts', 'test/b.test.ts', 'api/test/a.test.ts', 'web/café.test.ts');

  test.each([
    [['/ci/api/test/a.test.ts'], ['api/test/a.test.ts']],
    [['/ci/my-api/xtest/a.test.ts'], []],
    [
      ['C:\\a b\\test\\a.test.ts', 'c:/A B/TEST/b.test.ts'],
      ['test/a.test.ts', 'test/b.test.ts'],
    ],
    [['\\\\?\\C:\\ci\\test\\b.test.ts'], ['test/b.test.ts']],
    [['file:///C:/ci/web/caf%C3%A9.test.ts'], ['web/café.test.ts']],
    [
      ['web/cafe\u0301.test.ts', '.\\test\\b.test.ts'],
      ['test/b.test.ts', 'web/café.test.ts'],
    ],
    [['/ci/TEST/b.test.ts'], []],
    [['C:\\ci\\API\\test\\a.test.ts'], ['api/test/a.test.ts']],
    [['test/a.test.ts'], []],
    // One report has one checkout root.
    [['/ci/test/a.test.ts', '/ci/gone/test/b.test.ts'], ['test/a.test.ts']],
    [
      ['/api/test/a.test.ts', '/api/test/b.test.ts'],
      ['test/a.test.ts', 'test/b.test.ts'],
    ],
    [['/ci/one/test/a.test.ts', '/ci/two/test/b.test.ts'], []],
  ])('%j light %j', async (paths, lit) => {
    expect(await litBy(passing(...paths), tree)).toEqual(lit);
  });

  test.each([
    ['api', 'test/a.test.ts', ['api/test/a.test.ts']],
    ['.\\api\\', 'a.test.ts', ['api/test/a.test.ts']],
    ['.', 'test/a.test.ts', ['test/a.test.ts']],
    ['api', 'test/b.test.ts', []],
    ['api', '../test/b.test.ts', ['test/b.test.ts']],
    ['web', '/app/café.test.ts', ['web/café.test.ts']],
  ])('with root %s, %s lights %j', async (root, path, lit) => {
    expect(await litBy(passing(path), tree, { root })).toEqual(lit);
  });

  test('an ambiguous path names its rival and the root setting', async () => {
    const files = { ...tree, 'reports/r.xml': passing('test/a.test.ts') };
    const { detail, remedy } = await judge(files, 'test/a.test.ts');
    expect(detail).toContain('api/test/a.test.ts');
    expect(remedy).toContain('--root p=');
  });

  test('a failure that may be this file is not overlooked beside a certain pass', async () => {
    const files = {
      ...tree,
      'reports/1.xml': passing('/ci/test/a.test.ts'),
      'reports/2.xml': junit([['name="a" file="test/a.test.ts"', '<failure/>']]),
    };
    expect(await verdictOf(files, 'test/a.test.ts')).toBe('NOT-RUN');
  });

  test("when the repo is one package, a sibling's file of the same name is not its own", async () => {
    const { commit, path } = workspace({
      ...empty('packages/api/test/a.test.ts', 'packages/web/test/a.test.ts'),
      'web.xml': passing('/ci/packages/web/test/a.test.ts'),
      'api.xml': passing('/ci/packages/api/test/a.test.ts'),
      'top.xml': passing('packages/api/test/a.test.ts'),
    });
    commit();
    const verdictFrom = async (report) =>
      (await judgeAll(path('packages/api'), [path(report)], [{ test: 'test/a.test.ts' }]))[0]
        .verdict;
    expect(await verdictFrom('web.xml')).toBe('NOT-RUN');
    expect(await verdictFrom('api.xml')).toBe('LIT');
    expect(await verdictFrom('top.xml')).toBe('LIT');
  });
});

describe('class names', () => {
  const tree = {
    'src/com/shop/CartTest.java': 'package com.shop;',
    'src/org/shop/CartTest.java': 'package org.shop;',
    'kotlin/TaxTest.kt': 'package com.shop\n',
    'Shop.Tests/FeeTests.cs': 'namespace Shop.Tests;',
    ...empty('my app/tests/test_cart.py', 'my app/tests.py'),
  };

  test.each([
    ['com.shop.CartTest$Inner', ['src/com/shop/CartTest.java']],
    ['shop.CartTest', []],
    ['CartTest', []],
    ['com.shop.TaxTest', ['kotlin/TaxTest.kt']],
    ['net.other.TaxTest', []],
    ['Shop.Tests.FeeTests+Nested', ['Shop.Tests/FeeTests.cs']],
    ['my app.tests.test_cart.TestTotals', ['my app/tests/test_cart.py']],
    ['tests.test_gone', []],
  ])('%s lights %j', async (name, lit) => {
    expect(await litBy(classes(name), tree)).toEqual(lit);
  });
});

test("a Rust test belongs to its module's file", async () => {
  const tree = {
    'Cargo.toml': '[package]\nname = "shop"\n',
    'src/lib.rs': 'mod cart; mod tax;',
    'src/cart/mod.rs': 'mod tests { #[test] fn adds() {} }',
    'src/tax.rs': 'mod tests { #[test] fn adds() {} }',
  };
  const report = junit(['name="cart::tests::adds" classname="shop"']);
  expect(await litBy(report, tree)).toEqual(['src/cart/mod.rs']);
});

test('a Go test that two files declare, under different build tags, proves neither', async () => {
  const tree = {
    'go.mod': 'module example.com/shop\r\n',
    'a_linux_test.go': 'func TestLock(t *testing.T) {}',
    'a_windows_test.go': 'func TestLock(t *testing.T) {}',
    'b_test.go': '/*\nfunc TestOld(t *testing.T) {}\n*/\nfunc TestB(t *testing.T) {}',
  };
  const report = junit(
    ['TestLock', 'TestB'].map((name) => `name="${name}" classname="example.com/shop"`),
  );
  expect(await litBy(report, tree)).toEqual(['b_test.go']);
});

test.each([
  ['.', ['root_test.go']],
  ['api/cart', ['api/cart/a_test.go']],
  ['cart', []],
  ['example.com/other/api/cart', []],
])('the Go package %s lights %j', async (name, lit) => {
  const source = 'func TestA(t *testing.T) {}';
  const files = ['root_test.go', 'api/cart/a_test.go', 'web/cart/a_test.go'];
  const tree = Object.fromEntries(files.map((file) => [file, source]));
  const report = junit([`name="TestA" classname="${name}"`], `name="${name}"`);
  expect(await litBy(report, { ...tree, 'go.mod': 'module example.com/shop' })).toEqual(lit);
});

test.each([
  ['jest tests', 'name=" a" classname=" a"', 'JEST_JUNIT_ADD_FILE_ATTRIBUTE'],
  ['jest tests', 'name="cart adds" classname="cart"', 'JEST_JUNIT_ADD_FILE_ATTRIBUTE'],
  ['', 'name="a" classname="test"', 'Node 24'],
])('a "%s" report that names no file says what adds it', async (runner, attributes, setting) => {
  const files = { 'a.test.js': '', 'reports/r.xml': junit([attributes], '', `name="${runner}"`) };
  expect((await judge(files, 'a.test.js')).remedy).toContain(setting);
});

describe('several reports', () => {
  const report = vitestReport({ 'a.test.ts': { a: 'passed' } });
  const light = '{"name":"lint","light":"lit"}';

  test('fewer than `count` is no evidence, and neither a light nor an overlap makes up for one', async () => {
    const { root, write } = workspace({
      'a.test.ts': '',
      'r/1.json': report,
      'r/light.json': light,
    });
    const judged = async () =>
      (
        await judgeAll(root, ['r', 'r/1.json'], [{ test: 'a.test.ts' }], { project: { count: 2 } })
      )[0];
    expect(await judged()).toMatchObject({ verdict: 'NO-REPORT', summary: { unreadable: false } });
    write({ 'r/2.json': report });
    expect(await judged()).toMatchObject({ verdict: 'LIT', summary: { reports: 2, passed: 2 } });
  });

  test('one broken shard makes the whole project unreadable, by name', async () => {
    const files = {
      'a.test.ts': '',
      'reports/1.json': report,
      'reports/2.json': report.slice(0, 50),
    };
    expect(await judge(files, 'a.test.ts')).toMatchObject({
      verdict: 'NO-REPORT',
      detail: expect.stringContaining('reports/2.json is cut short'),
      summary: { unreadable: true },
    });
  });

  const shard = (current, { args = [], ...config } = {}) =>
    playwrightReport(
      { 'a.spec.ts': [['a']] },
      { shard: { current, total: 2 }, argv: args, ...config },
    );

  test.each([
    ['both shards', [shard(1), shard(2)], 'LIT'],
    ['two whole legs', [shard(1), shard(2), shard(1), shard(2)], 'LIT'],
    ['a leg and a half', [shard(1), shard(2), shard(1)], 'SKIPPED'],
    [
      'halves of two browsers',
      [shard(1, { args: ['--project=a'] }), shard(2, { args: ['--project', 'b'] })],
      'SKIPPED',
    ],
    ['halves of two systems', [shard(1), shard(2, { rootDir: 'D:\\ci' })], 'SKIPPED'],
  ])('%s', async (_, shards, verdict) => {
    const reports = Object.fromEntries(
      shards.map((text, index) => [`reports/${index}.json`, text]),
    );
    expect(await verdictOf({ 'a.spec.ts': '', ...reports }, 'a.spec.ts')).toBe(verdict);
  });
});
