import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { format } from 'prettier';
import { describe, expect, it } from 'vitest';
import { testChanges } from '../../plugin/review/test-changes.js';
import { needsApproval, SEVERITIES } from '../../plugin/review/types.js';
import { projectRoot } from '../support/workspace.js';

const pairs = join(projectRoot, 'fixtures/weakening');
const read = (...path) => readFileSync(join(...path), 'utf8');
const changesIn = (file, before, after) =>
  testChanges(file, { text: before, snapshots: [] }, { text: after, snapshots: [] }, []);

// A pair is a folder: `before.*`, `after.*`, optional `.snap` files, and `expected.json`, whose
// `weakens` says which `case:` claims must and must not be weakened.
describe.each(readdirSync(pairs))('%s', (name) => {
  const folder = join(pairs, name);
  const { severity, rules, weakens = {} } = JSON.parse(read(folder, 'expected.json'));
  const extension = extname(readdirSync(folder).find((file) => /^before\.(?!snap)/.test(file)));
  const version = (side) => ({
    text: read(folder, side + extension),
    snapshots: existsSync(join(folder, `${side}.snap`))
      ? [{ file: 'a.snap', text: read(folder, `${side}.snap`) }]
      : [],
  });

  it(`is ${severity}`, () => {
    const findingsFor = testChanges(`test/a${extension}`, version('before'), version('after'), [
      'lib/subject.ts',
    ]);
    const findings = findingsFor();
    const worst = SEVERITIES.findLast((level) => findings.some((it) => it.severity === level));
    expect({
      severity: worst ?? 'SAFE',
      rules: [...new Set(findings.map(({ rule }) => rule))].sort(),
      weakens: Object.fromEntries(
        Object.keys(weakens).map((title) => [title, findingsFor(title).some(needsApproval)]),
      ),
    }).toEqual({ severity, rules, weakens });
  });
});

describe("this project's own tests", () => {
  const files = readdirSync(join(projectRoot, 'test'), { recursive: true }).filter((file) =>
    /\.[jt]sx?$/.test(file),
  );
  const otherStyle = {
    printWidth: 50,
    useTabs: true,
    semi: false,
    trailingComma: 'none',
    arrowParens: 'avoid',
    quoteProps: 'consistent',
    bracketSpacing: false,
  };

  it('raise nothing when another formatter rewrites them', async () => {
    expect(files.length).toBeGreaterThan(5);
    for (const file of files) {
      const text = read(projectRoot, 'test', file);
      const rewritten = await format(text, { filepath: file, ...otherStyle });
      expect(rewritten).not.toBe(text);
      expect(changesIn(file, text, rewritten)()).toEqual([]);
    }
  });
});

it('treats a change to a file nested past the stack as suspicious', () => {
  const nested = (value) =>
    `it('adds', () => { expect(f()).toBe(${'1 + '.repeat(6000)}${value}); });`;
  expect(changesIn('a.js', nested(1), nested(2))()).toMatchObject([{ severity: 'SUSPICIOUS' }]);
});

it('leaves a claim on a new case alone when an old case is weakened', () => {
  const before = "it('old', () => { expect(f()).toBe(1); });";
  const findingsFor = changesIn('a.js', before, "it('old', () => {}); it('fresh', () => {});");
  expect(findingsFor('fresh')).toEqual([]);
  expect(findingsFor('a subtest that no declaration names')).toHaveLength(1);
});
