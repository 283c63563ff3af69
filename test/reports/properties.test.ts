import { cpSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { ReportError } from '../../plugin/reports/errors.js';
import { corpus, fixture, judgeAll, junit, playwrightReport, read } from '../support/evidence.js';
import { vitestReport } from '../support/reports.js';
import { createWorkspace } from '../support/workspace.js';

const seeded = (numRuns) => ({ seed: 20270102, numRuns });
const FILES = ['x.test.ts', 'y.test.ts', 'z.test.ts'];
const tree = createWorkspace(Object.fromEntries(FILES.map((file) => [file, ''])));
cpSync(join(corpus, 'repo'), tree.root, { recursive: true });
afterAll(() => tree.remove());

const WRITERS = {
  vitest: (file, statuses) => vitestReport({ [file]: { ...statuses } }),
  junit: (file, statuses) =>
    junit(
      statuses.map((status, index) => [
        `name="${index}" file="${file}"`,
        { passed: '', failed: '<failure/>' }[status] ?? `<${status}/>`,
      ]),
    ),
  playwright: (file, statuses) =>
    playwrightReport({
      [file]: statuses.map((status, index) => [
        `${index}`,
        '',
        status.replace('passed', 'expected'),
      ]),
    }),
  ctrf: (file, statuses) => {
    const tests = statuses.map((status, index) => ({ name: `${index}`, status, filePath: file }));
    return JSON.stringify({ reportFormat: 'CTRF', results: { tests } });
  },
};
const notPassed = fc.constantFrom('failed', 'skipped', 'flaky', 'todo', 'odd');
const status = fc.oneof(
  { arbitrary: fc.constant('passed'), weight: 4 },
  { arbitrary: notPassed, weight: 1 },
);
const shards = fc.array(
  fc.record({
    format: fc.constantFrom(...Object.keys(WRITERS)),
    file: fc.constantFrom(...FILES),
    statuses: fc.array(status, { minLength: 1, maxLength: 3 }),
  }),
  { minLength: 2, maxLength: 4 },
);
const written = ({ format, file, statuses }) => WRITERS[format](file, statuses);

function judged(texts, claims = FILES.map((test) => ({ test })), project = {}) {
  const names = texts.map((_, index) => `shard-${index}`);
  tree.write(Object.fromEntries(names.map((name, index) => [name, texts[index]])));
  return judgeAll(tree.root, names, claims, { project });
}
const litIn = (judgements) =>
  judgements.flatMap(({ verdict }, index) => (verdict === 'LIT' ? [index] : []));

test('turning a case from passed to anything else darkens its file and lights no other', () =>
  fc.assert(
    fc.asyncProperty(shards, notPassed, async ([first, ...rest], worse) => {
      const before = litIn(await judged([first, ...rest].map(written)));
      const changed = { ...first, statuses: first.statuses.with(0, worse) };
      const after = litIn(await judged([changed, ...rest].map(written)));
      expect(after).toEqual(before.filter((index) => FILES[index] !== first.file));
    }),
    seeded(40),
  ));

test('dropping a report lights nothing, given `count` or one report for each file', () =>
  fc.assert(
    fc.asyncProperty(shards, async (all) => {
      const project = { count: all.length };
      expect(litIn(await judged(all.slice(1).map(written), undefined, project))).toEqual([]);
      const apart = all
        .slice(0, 3)
        .map((shard, index) => written({ ...shard, file: FILES[index] }));
      const before = litIn(await judged(apart));
      expect(before).toEqual(expect.arrayContaining(litIn(await judged(apart.slice(1)))));
    }),
    seeded(30),
  ));

test('the order of shards never matters', () =>
  fc.assert(
    fc.asyncProperty(shards, async (all) => {
      const reasons = async (ordered) =>
        (await judged(ordered.map(written))).map(({ verdict, detail }) => [verdict, detail]);
      expect(await reasons(all.toReversed())).toEqual(await reasons(all));
    }),
    seeded(30),
  ));

const rows = JSON.parse(fixture('expected.json')).filter(({ reports }) => reports.length === 1);
const darkRow = fc.constantFrom(...rows.filter(({ verdicts }) => !verdicts.includes('LIT')));

test.each([
  ['cut anywhere', (text, at) => text.slice(0, at)],
  ['cut at the end of a line', (text, at) => text.slice(0, text.lastIndexOf('\n', at) + 1)],
  ['with a blank block', (text, at) => text.slice(0, at) + '\0'.repeat(512) + text.slice(at + 512)],
  ['followed by part of another', (text, at) => text + text.slice(0, at)],
])('a real report, %s, lights no dark claim', (_, damage) =>
  fc.assert(
    fc.asyncProperty(darkRow, fc.nat(), async (row, at) => {
      const text = fixture(row.reports[0]);
      const damaged = damage(text, at % (text.length + 1));
      expect(litIn(await judged([damaged], [{ test: row.test, case: row.case }]))).toEqual([]);
    }),
    seeded(80),
  ),
);

test('a real report, damaged anywhere, is read or refused: never a crash', () => {
  const noise = fc.oneof(
    fc.string({ unit: 'binary', maxLength: 4 }),
    fc.constantFrom(
      'null',
      '[]',
      '{}',
      '"',
      '<',
      '</testsuite>',
      '<testcase>',
      '&#',
      '\n',
      '1e999',
    ),
  );
  return fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...rows),
      fc.nat(),
      fc.nat(40),
      noise,
      async (row, at, length, added) => {
        const text = fixture(row.reports[0]);
        const start = at % (text.length + 1);
        const damaged = text.slice(0, start) + added + text.slice(start + length);
        const outcome = await read(damaged).catch((error) => error);
        expect(outcome instanceof ReportError || outcome.kind === 'tests').toBe(true);
      },
    ),
    seeded(3000),
  );
});
