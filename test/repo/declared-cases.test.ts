import { describe, expect, test } from 'vitest';
import { declarationsIn, lineageOf } from '../../plugin/repo/declared-cases.js';
import { commentRanges, isScript, parseScript } from '../../plugin/repo/script.js';

const outline = (source, path = 'a.test.tsx') =>
  declarationsIn(parseScript(path, source))
    .filter(({ kind }) => kind === 'case')
    .map((found) =>
      lineageOf(found)
        .map(({ titleParts, modifiers }) => [titleParts.join('*'), ...modifiers].join(':'))
        .join(' > '),
    );

describe('the cases that a file declares', () => {
  test.each([
    ["describe('s', () => { it('a', () => {}); });", ['s > a']],
    ["test.describe.serial('s', () => test('a', () => <p />));", ['s > a']],
    ["import { test as t } from 'vitest'; t.only('a', () => {});", ['a:only']],
    ["const o = { fails: true }; { const o = 1; } test('a', o, f);", ['a:fails']],
    ["const o = {}; { const o = { fails: true }; } test('a', o, f);", ['a']],
    ["const o = { fails: true }, p = { ...o }; test('a', { ...p }, f);", ['a:fails']],
    ["import * as v from 'vitest'; v.it.fails('a', () => {});", ['a:fails']],
    ["import check from 'node:test'; check('a', { expectFailure: true }, f);", ['a:fails']],
    ["const { it: should } = require('node:test'); should('a', { skip: x }, f);", ['a:skipIf']],
    ["const db = test.extend<Db>({}); db.skip('a', () => {});", ['a:skip']],
    ["const maybe = up ? it : it.skip; maybe('a', () => {});", ['a:skipIf']],
    ["test.each([1])('a %s', () => {}); test.each`x`('b', f);", ['a %s:each', 'b:each']],
    // biome-ignore lint/suspicious/noTemplateCurlyInString: source text
    ['for (const n of ns) it(`a ${n} b`, f); it("c" + "d", f);', ['a * b:looped', 'cd']],
    ["if (up) it('a', f); function more() { it('b', f); }", ['a:conditional', 'b:indirect']],
    ["test('a', async () => { await test.step('b', f); test.fail(); });", ['a:fails']],
    ["test('a', () => { test.fail(onWebkit, 'why'); });", ['a:failsIf']],
    ["test.skip(({ isMobile }) => isMobile, 'why'); test('a', f);", ['a:skipIf']],
    ["it('a', f).timeout(5); xit('b', f); it('c');", ['a', 'b:skip', 'c:todo']],
    ["function test(a, b) {} test('a', f); /x/.test('b'); test.use({});", []],
    ["// it('a', f)\nconst text = \"it('b', f)\";", []],
  ])('%s', (source, expected) => {
    expect(outline(source)).toEqual(expected);
  });

  test('JSX is read in a .js file, and a type assertion in a .ts file', () => {
    expect(outline("it('a', () => <p />);", 'a.js')).toEqual(['a']);
    expect(outline("it('a', () => <T>x);", 'a.ts')).toEqual(['a']);
  });
});

test('a syntax error marks the script as incomplete', () => {
  expect(parseScript('a.ts', "it('a', () => {").complete).toBe(false);
});

test('comment ranges are string offsets, whatever precedes them', () => {
  const text = "const a = '港🦀 // no'; /* yes */";
  const comments = commentRanges('a.ts', text).map(({ start, end }) => text.slice(start, end));
  expect(comments).toEqual(['/* yes */']);
});

test('scripts are told by their extension', () => {
  expect(['a.mts', 'a.JSX', 'a.json', 'a.py'].filter(isScript)).toEqual(['a.mts', 'a.JSX']);
});
