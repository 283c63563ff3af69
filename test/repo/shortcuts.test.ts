import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { globSync } from 'tinyglobby';
import { describe, expect, test } from 'vitest';
import { declaredInScript } from '../../plugin/repo/declared-in-script.js';
import { plainTitles } from '../../plugin/repo/plain-titles.js';
import { commentRanges, expectScripts, parseScript } from '../../plugin/repo/script.js';
import { findSymbol } from '../../plugin/repo/symbols.js';
import { projectRoot } from '../support/workspace.js';

const scripts = globSync('{fixtures,test}/**/*.{js,mjs,cjs,jsx,ts,tsx}', {
  cwd: projectRoot,
  absolute: true,
}).map((path) => [path, readFileSync(path, 'utf8')]);

describe('a script is spared the parser', () => {
  test('only when the parser would find no other title, and no mark', () => {
    const plain = scripts.filter(([, text]) => plainTitles(text));
    expect(plain.length).toBeGreaterThan(100);
    for (const [path, text] of plain) {
      const overlooked = declaredInScript(text, path)?.cases.filter(
        ({ titleParts, marked, isFocused }) =>
          marked || isFocused || titleParts.length > 1 || !plainTitles(text).has(titleParts[0]),
      );
      expect(overlooked ?? [], path).toEqual([]);
    }
  });

  test('though prose and paths hold the same words', () => {
    const source = `import { describe, it } from 'vitest';
import { cart } from '../test/carts.js';
// We test that it adds up.
describe('a cart', () => { it("keeps it", async ({ page }) => {}); it('b', function () {}); });`;
    expect(plainTitles(source)).toEqual(new Set(['keeps it', 'b']));
  });

  test.each([
    "test.fails('a', () => {});",
    "test\n  .only('a', () => {});",
    "test /* why */ .only('a', () => {});",
    "xit('a', () => {});",
    "test('a');",
    "test('a', named);",
    "test('a', { fails: true }, () => {});",
    "test('a', () => {}, { 'fails': true });",
    "test('a\\'s', () => {});",
    "test('a' + b, () => {});",
    "import { test as check } from 'vitest';",
    "import check from 'node:test';",
    'const check = test as Check;',
    'const { it: check } = runner;',
    "test('a', () => { test.fail(); });",
    "describe('x', () => { it('a', () => {}); }); describe('y', () => { it('a', () => {}); });",
  ])('but not with %j', (source) => expect(plainTitles(source)).toBeUndefined());
});

test('a symbol is in a comment exactly when the parser says so', () => {
  const pieces = ['guard;', '/*', '*/', '/*/', '//', '\n', '\r', '"/*";', '"*/";', '"//";', 'a;'];
  const sources = fc.array(fc.constantFrom(...pieces), { maxLength: 8 });
  const property = fc.property(sources, (parts) => {
    const text = parts.join(' ');
    fc.pre(text.includes('guard') && parseScript('a.ts', text).complete);
    const comments = commentRanges('a.ts', text);
    const isCode = [...text.matchAll(/guard/g)].some(({ index }) =>
      comments.every(({ start, end }) => index < start || index >= end),
    );
    expect(findSymbol('guard', 'a.ts', text)).toBe(isCode ? 'code' : 'comment');
  });
  fc.assert(property, { seed: 7, numRuns: 1000 });
});

test.each([
  ['function other(x: number) {}\n// guard', 'comment'],
  ['x |> f;\n// guard', 'maybe-comment'],
  ['x |> f;\n// guard\nguard();', 'code'],
])('in %j, which is not standard JavaScript, a symbol is %s', (text, sighting) => {
  expect(findSymbol('guard', 'a.js', text)).toBe(sighting);
});

test('a script that does not parse still declares its plain titles', () => {
  const { cases } = declaredInScript("x |> f; if (db) test('a', () => {});", 'a.test.js');
  expect(cases).toEqual([{ titleParts: ['a'], occurs: 'maybe' }]);
});

test('many scripts at once give the trees that each gives alone', () => {
  const parseAll = () =>
    scripts.map(([path, text]) => {
      const { program, complete } = parseScript(path, text);
      return JSON.stringify([program, complete], (_, value) =>
        typeof value === 'bigint' ? `${value}` : value,
      );
    });
  const alone = parseAll();
  expectScripts(scripts.length);
  expect(parseAll()).toEqual(alone);
});
