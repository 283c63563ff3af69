import { describe, expect, test } from 'vitest';
import { shopFiles, unitReport } from '../support/shop.js';
import { SHOP_REPORTS, site, verdictsIn } from '../support/site.js';
import { projectRoot } from '../support/workspace.js';

const LEDGER = shopFiles()['site/docs/ledger.md'];
const FRENCH_PATH = 'site/i18n/fr/docusaurus-plugin-content-docs/current/ledger.md';
const FRENCH = LEDGER.replace('Loss list', 'Pertes {#loss-list}').replace(
  'We charge during a cooldown.',
  'Nous facturons trop tôt.',
);
const LOCALES = { i18n: { defaultLocale: 'en', locales: ['en', 'fr'] } };
const ARCHIVE = {
  'site/versions.json': '["1.0"]',
  'site/versioned_sidebars/version-1.0-sidebars.json': '{}',
  'site/versioned_docs/version-1.0/ledger.md': `${LEDGER}\nLong gone: :loss[L99]\n`,
};
const BOTH_LIT = { L1: 'LIT', L8: 'LIT' };

test('versions, locales, a baseUrl and trailing slashes', async () => {
  const shop = site(
    { ...shopFiles(), ...ARCHIVE, [FRENCH_PATH]: FRENCH },
    { reports: SHOP_REPORTS, routeBasePath: 'safety/losses' },
    { ...LOCALES, baseUrl: '/shop/', trailingSlash: true },
  );
  const { code, stderr } = await shop.build();
  expect(code, stderr).toBe(0);

  expect(verdictsIn(shop.built('docs/next/ledger/index.html'))).toEqual(BOTH_LIT);
  const archived = shop.built('docs/ledger/index.html');
  expect(verdictsIn(archived)).toEqual({});
  expect(archived).toMatch(/archived, and is not judged.*?\/shop\/safety\/losses\/ledger\/L1\//);

  expect(verdictsIn(shop.built('fr/docs/next/ledger/index.html'))).toEqual(BOTH_LIT);
  expect(shop.built('fr/safety/losses/ledger/L1/index.html')).toContain('Nous facturons');
  const [english, french] = ['', 'fr/'].map((locale) =>
    JSON.parse(shop.built(`${locale}safety/losses/ledger/L1.json`)),
  );
  expect(french).toMatchObject({
    judgedAt: english.judgedAt,
    page: '/shop/fr/safety/losses/ledger/L1/',
  });

  shop.write({ 'reports/unit.json': unitReport('failed') });
  expect((await shop.build()).code).toBe(1);
  expect(shop.isBuilt()).toBe(false);
});

test('unpublished current docs are judged and get loss pages, without trailing slashes', async () => {
  const shop = site(
    { ...shopFiles(), ...ARCHIVE },
    { reports: SHOP_REPORTS },
    {
      trailingSlash: false,
      presets: [['classic', { blog: false, docs: { includeCurrentVersion: false } }]],
    },
  );
  const { code, stderr } = await shop.build();
  expect(code, stderr).toBe(0);
  expect(verdictsIn(shop.built('losses/ledger/L1.html'))).toEqual({ L1: 'LIT' });
  expect(shop.built('losses/ledger/L1.html')).toContain('How L1 is guarded');
  expect(shop.built('losses.html')).toContain('We charge during a cooldown');
});

test('ledgers in a second docs instance, the blog and pages, with remark listed by hand', async () => {
  const { 'site/docs/ledger.md': _, ...files } = shopFiles();
  const shop = site({
    ...files,
    'site/docs/intro.md': '# Intro\n',
    'site/team/team.md': LEDGER,
    'site/blog/post.md': LEDGER,
    'site/src/pages/page.md': LEDGER.replace('../..', '../../..'),
    'site/docusaurus.config.js': `import remark from ${JSON.stringify(`${projectRoot}dist/remark.js`)};
export default {
  title: 'Shop', url: 'https://shop.example', baseUrl: '/',
  future: { v4: true, faster: true },
  presets: [['classic', { pages: { remarkPlugins: [remark] } }]],
  plugins: [
    [${JSON.stringify(`${projectRoot}dist/index.cjs`)}, { reports: ${JSON.stringify(SHOP_REPORTS)} }],
    ['content-docs', { id: 'team', path: 'team', routeBasePath: 'team' }],
  ],
};\n`,
  });
  const { code, stderr } = await shop.build();
  expect(code, stderr).toBe(0);
  for (const page of ['team/team', 'blog/post', 'page']) {
    expect(verdictsIn(shop.built(`${page}/index.html`)), page).toEqual(BOTH_LIT);
  }
  expect(JSON.parse(shop.built('losses/index.json')).summary.lit).toBe(6);
});

test('a translation whose claims differ fails the build', async () => {
  const shop = site(
    { ...shopFiles(), [FRENCH_PATH]: FRENCH.replace('inCooldown', 'other') },
    { reports: SHOP_REPORTS },
    LOCALES,
  );
  const { code, stderr } = await shop.docusaurus(['build', '--locale', 'fr']);
  expect(code).toBe(1);
  expect(stderr).toMatch(/i18n\/fr.*ledger.md.*L1/);
});

describe('history', () => {
  test('starts when there is none, and is carried to the next deploy', async () => {
    const options = { reports: SHOP_REPORTS, onDark: 'warn', history: '../deployed/history.json' };
    const shop = site(shopFiles(), options);
    const changesOf = (id) =>
      JSON.parse(shop.built('losses/history.json'))
        .losses.find(({ loss }) => loss === id)
        .changes.map(({ verdict }) => verdict);

    expect((await shop.build()).code).toBe(0);
    shop.write({
      'deployed/history.json': shop.built('losses/history.json'),
      'reports/unit.json': unitReport('failed'),
    });
    expect((await shop.build()).code).toBe(0);

    expect(changesOf('L1')).toEqual(['LIT', 'DARK-IN-PRACTICE']);
    expect(changesOf('L8')).toEqual(['LIT']);
  });
});
