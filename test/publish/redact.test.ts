import { expect, test } from 'vitest';
import { staticFiles } from '../../plugin/publish/files.js';
import { scrubberFor } from '../../plugin/publish/scrub.js';
import { workspace } from '../support/workspace.js';
import { claimResult, dark, entryOf, fullEntry, lit, published } from './results.js';

async function everythingIn(entry, options) {
  const publication = await published([entry], options);
  return [JSON.stringify(publication), ...staticFiles(publication).values()].join('\n');
}

const BOTH = { failureMessages: true, sourceExcerpts: true };

test('a field that nobody listed is not published, at any depth', async () => {
  const entry = fullEntry(workspace(), { extra: { addedLater: 'PLANTED' } });
  expect(await everythingIn(entry, BOTH)).not.toMatch(/addedLater|PLANTED/);
});

test.each([
  [{}, []],
  [{ failureMessages: true }, ['FAILURE']],
  [{ sourceExcerpts: true }, ['CODE']],
])('failure text and code each need their own option: %j', async (options, shown) => {
  const entry = fullEntry(workspace(), { text: 'FAILURE', code: 'CODE' });
  const output = await everythingIn(entry, options);
  expect(['FAILURE', 'CODE'].filter((word) => output.includes(word))).toEqual(shown);
});

test('no text holds an absolute path, a colour code or a signed URL, even when asked for', async () => {
  const space = workspace();
  const planted = `\u001b[31m/home/PLANTED/a.ts ${space.path('b.ts')} https://x.example/c?sig=PLANTED`;
  const entry = fullEntry(space, { free: planted, text: planted, code: planted });
  const output = await everythingIn(entry, BOTH);

  expect(output).toContain('expected 1 to be 2 …/a.ts b.ts https://x.example/c?…');
  expect(output).not.toMatch(/PLANTED|\[31m/);
  expect(output).not.toContain(space.root);
});

test.each(['/data/PLANTED dir/x', 'D:/PLANTED/x.ts', '//PLANTED/share/x.ts', '/PLANTED'])(
  'the cited absolute path %s is in neither the claim nor its reason',
  async (file) => {
    const detail = `${file} is not in the repo`;
    const claims = [claimResult({ claim: { kind: 'file', file, line: 1 }, detail })];
    const L1 = dark('UNRESOLVED', { claims, headline: `UNRESOLVED: ${detail}` });
    expect(await everythingIn(entryOf(workspace(), 'shop', { L1 }))).not.toContain('PLANTED');
  },
);

test.each([
  ['reviewer@example.invalid', 'reviewer'],
  ['A Reviewer <reviewer@example.invalid>', 'A Reviewer'],
  ['@reviewer', '@reviewer'],
])('the approver %s is published as %s', async (by, shown) => {
  const review = { approved: { by, at: '', reason: '', signed: false }, findings: [] };
  const { details } = await published([entryOf(workspace(), 'shop', { L1: lit({ review }) })]);
  expect(details[0].review.approved.by).toBe(shown);
});

const scrub = scrubberFor('/data/my repo (1)', []);

test.each([
  ['/data/my repo (1)/test/a.test.ts', 'test/a.test.ts'],
  ['/home/runner/work/shop/shop/test/a.test.js', '…/a.test.js'],
  ['loads /checkouts/7/fixtures/big.json twice', 'loads …/big.json twice'],
  ['reads /Users/first.last', 'reads [path]'],
  ['in /home/someone/project', 'in [path]'],
  ['/Users/First Last/My Code/a.ts', '…/a.ts'],
  ['/home/someone/app/(shop)/[id]/page.test.ts', '…/page.test.ts'],
  ['C:\\Users\\First Last\\shop\\a.test.ts', '…/a.test.ts'],
  ['C:\\Program Files (x86)\\Acme\\a.dll', '…/a.dll'],
  ['"D:\\\\a\\\\shop\\\\a.ts"', '"…/a.ts"'],
  ['\\\\fileserver\\share\\a.ts', '…/a.ts'],
  ['file:///c:/work/a.mjs', '…/a.mjs'],
  ['test_read[/tmp/pytest-of-someone/x]', 'test_read[[path]]'],
  ['cwd=/var/lib/ci', 'cwd=[path]'],
  ['postgres://admin:hunter2@db/shop', 'postgres://db/shop'],
])('the title %s is published as %s', (title, shown) => {
  expect(scrub.words(title)).toBe(shown);
});

test.each([
  'GET /api/users/:id answers 404',
  'GET /home/feed.json is cached',
  'redirects /login to /account/settings',
  'lib/home/a.ts and ./tmp/b.ts and ../var/c.ts',
  'TestRefund/over_the_cap/twice',
  'reports/**/unit/a.xml and @scope/name/a.js',
  'is 1/2/2027 and/or </b> a / b',
  'links to https://example.org/home/guide.html',
  'escapes \\n and \\\\ in names',
])('the title %s is left alone', (title) => {
  expect(scrub.words(title)).toBe(title);
});

test('failure text loses every absolute path and token, and keeps its lines', () => {
  const token = `ghp_${'a'.repeat(36)}`;
  const text = `ENOENT '/data/other/cache'\n  at f (/srv/x/a.ts:3:9)\n${token} Bearer ${'b'.repeat(20)}`;
  expect(scrub.output(text)).toBe("ENOENT '[path]'\n  at f (…/a.ts:3:9)\n[token] Bearer [token]");
});

test('long failure text is cut', () => {
  expect(scrub.output('a '.repeat(1e6))).toBe(`${'a '.repeat(1999)}a…`);
});
