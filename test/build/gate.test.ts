import { describe, expect, test } from 'vitest';
import { integrationReport, shopFiles, unitReport } from '../support/shop.js';
import { SHOP_REPORTS, site, siteConfig, verdictsIn } from '../support/site.js';

const lineOf = (text, needle) => text.split('\n').findIndex((line) => line.includes(needle)) + 1;
const STACK_FRAME = /^\s+at .*:\d+:\d+/m;

describe('with only the unit report', () => {
  test('the build and verify both fail, naming the loss, its line and the remedy', async () => {
    const shop = site(
      { ...shopFiles(), 'site/build/index.html': 'an earlier, green site' },
      { reports: { unit: SHOP_REPORTS.unit } },
    );
    const line = lineOf(shop.read('site/docs/ledger.md'), 'test/erasure.test.ts');

    const build = await shop.build();
    const verify = await shop.docusaurus(['ledgerlight', 'verify']);

    for (const { code, stdout, stderr } of [build, verify]) {
      const output = stdout + stderr;
      expect(code, output).toBe(1);
      expect(output).toMatch(/L8.*An erasure leaves rows behind/);
      expect(output).toContain('NO-REPORT');
      expect(output).toContain(`docs/ledger.md:${line}`);
      expect(output).toContain('--report integration=');
      expect(output).not.toMatch(STACK_FRAME);
    }
    expect(shop.isBuilt()).toBe(false);
  });
});

test('a run that skipped the cited cases fails the build as SKIPPED', async () => {
  const shop = site({ ...shopFiles(), 'reports/integration.json': integrationReport('skipped') });
  const { code, stderr } = await shop.build();
  expect(code).toBe(1);
  expect(stderr).toMatch(/SKIPPED.*2 of 2/);
});

test('the site command passes with both reports, and finds the ledgers itself', async () => {
  const { code, stdout } = await site(shopFiles()).docusaurus(['ledgerlight', 'verify', '--json']);
  expect(code).toBe(0);
  expect(JSON.parse(stdout).summary).toEqual({ total: 2, lit: 2, dark: 0, unclaimed: 0 });
});

test.each([
  ['publish', 1],
  ['warn', 0],
])('onDark "%s" finishes the dark site and exits %i', async (onDark, exitCode) => {
  const shop = site(
    { ...shopFiles(), 'reports/unit.json': unitReport('failed') },
    { reports: SHOP_REPORTS, onDark },
  );
  const { code, stderr } = await shop.build();

  expect(code, stderr).toBe(exitCode);
  expect(stderr).toMatch(/L1.*We charge during a cooldown/);
  expect(verdictsIn(shop.built('docs/ledger/index.html'))).toEqual({
    L1: 'DARK-IN-PRACTICE',
    L8: 'LIT',
  });
  expect(shop.built('losses/index.txt')).toBe('dark\n');
  expect(shop.built('sitemap.xml')).toContain('/losses/ledger/L1');
});

describe('under any onDark, the build stops with the cause and no stack trace', () => {
  const ledger = shopFiles()['site/docs/ledger.md'];
  const lenient = { reports: SHOP_REPORTS, onDark: 'warn' };

  test.each([
    [
      'a malformed ledger',
      { 'site/docs/ledger.md': ledger.replace('symbol:', 'symbl:') },
      new RegExp(`docs/ledger.md:${lineOf(ledger, 'symbol:')}: .*symbl.*symbol`),
    ],
    ['no ledger at all', { 'site/docs/ledger.md': '# Nothing\n' }, /no ledger was found/],
    [
      'a history that cannot be read',
      {
        'site/history.json': '{"version": 1, "los',
        'site/docusaurus.config.js': siteConfig({ ...lenient, history: 'history.json' }),
      },
      /history\.json/,
    ],
    [
      'a misspelt option',
      { 'site/docusaurus.config.js': siteConfig({ ...lenient, onDarc: 'warn' }) },
      /"onDarc".*onDark/,
    ],
    [
      'an unknown loss in a directive',
      { 'site/docs/guide.md': '# Guide\n\nSee :loss[L99].\n' },
      /docs\/guide.md: line 3: .*no loss "L99"/,
    ],
    [
      'fences in a partial',
      {
        'site/docs/_part.md': '```ledgerlight\nloss: L1\ncovers: [{file: a}]\n```\n',
        'site/docs/guide.mdx': "import Part from './_part.md';\n\n<Part />\n",
      },
      /such as a partial/,
    ],
  ])('%s', async (_, files, cause) => {
    const earlier = { 'site/build/losses/index.txt': 'lit\n' };
    const shop = site({ ...shopFiles(), ...earlier, ...files }, lenient);
    const { code, stderr } = await shop.build();
    expect(code, stderr).toBe(1);
    expect(stderr).toMatch(cause);
    expect(stderr).not.toMatch(STACK_FRAME);
    expect(shop.isBuilt()).toBe(false);
  });
});

test.each([
  ['a draft doc', 'site/docs/draft.md'],
  ['a draft page', 'site/src/pages/draft.md'],
])('%s with a dark loss fails the build', async (_, path) => {
  const draft = shopFiles({ L5: { title: 'Nothing guards this.' } })['site/docs/ledger.md'];
  const shop = site({ ...shopFiles(), [path]: `---\ndraft: true\n---\n${draft}` });
  const { code, stderr } = await shop.build();
  expect(code).toBe(1);
  expect(stderr).toMatch(/L5.*Nothing guards this/);
});

test('a build that Docusaurus fails before the gate leaves no earlier site', async () => {
  const shop = site({
    ...shopFiles(),
    'site/docs/broken.md': '---\ntitle: [\n---\n',
    'site/build/losses/index.txt': 'lit\n',
  });
  expect((await shop.build()).code).toBe(1);
  expect(shop.isBuilt()).toBe(false);
});

test("a ledger that the site's own hook makes a draft is not published", async () => {
  const files = shopFiles();
  const secret = files['site/docs/ledger.md'].replace('We charge', 'PLANTED');
  const hook = `markdown: { async parseFrontMatter(file) {
    const parsed = await file.defaultParseFrontMatter(file);
    return { ...parsed, frontMatter: { draft: file.filePath.includes('wip') } };
  } },`;
  const presets = [['classic', { docs: { includeCurrentVersion: false } }]];
  const shop = site({
    ...files,
    'site/docs/wip-doc.md': secret,
    'site/blog/wip-post.md': secret,
    'site/versions.json': '["1.0"]',
    'site/versioned_docs/version-1.0/intro.md': '# Intro\n',
    'site/docusaurus.config.js': siteConfig({ reports: SHOP_REPORTS }, { presets }).replace(
      '{',
      `{${hook}`,
    ),
  });
  const { code, stdout, stderr } = await shop.build();
  expect(code, stderr).toBe(0);
  expect(stdout).toContain('6 losses: 6 lit');
  expect(shop.builtFilesWith(/PLANTED|wip-/)).toEqual([]);
});

test('an approved ledger that disappears fails the build', async () => {
  const files = shopFiles();
  const shop = site({ ...files, 'site/docs/second.md': files['site/docs/ledger.md'] });
  await shop.cli(['approve', 'site/docs/second.md', '--reason', 'First review']);
  shop.remove('site/docs/second.md');

  for (const args of [['build'], ['ledgerlight', 'verify']]) {
    const { code, stdout, stderr } = await shop.docusaurus(args);
    expect(code, args.join(' ')).toBe(1);
    expect(stdout + stderr).toContain('the approved ledger "second"');
  }
});
