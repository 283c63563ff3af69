import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ledgerOf } from '../support/ledger.js';
import { testSource, vitestReport } from '../support/reports.js';
import { integrationReport, SHOP_LOSSES, shopFiles } from '../support/shop.js';
import { createSite, SHOP_REPORTS, verdictsIn } from '../support/site.js';
import { projectRoot } from '../support/workspace.js';

const HOSTILE = `<script>alert("x")</script> {braces} 'quotes' **stars**`;
const REPO = { repo: '../..' };
const withheld = (word) => ({
  L7: { title: `The ${word}-LOSS happens.`, covers: [{ file: `lib/${word}-FILE.ts` }] },
});

const losses = {
  ...SHOP_LOSSES,
  L2: { title: `\`${HOSTILE}\``, covers: [{ test: 'test/odd.test.ts', project: 'odd' }] },
  L3: { title: 'Nothing guards this.' },
};
const prose = `:::warning\n\nRead [the guide](./guide.mdx) and [the list](#loss-list).\n\n:::`;

let shop;
let build;

beforeAll(async () => {
  const files = shopFiles(losses);
  shop = createSite(
    {
      ...files,
      'site/docs/ledger.md': files['site/docs/ledger.md'].replace('How L1 is guarded.', prose),
      'test/odd.test.ts': testSource(HOSTILE),
      'reports/odd.json': vitestReport(
        { 'test/odd.test.ts': { [HOSTILE]: 'failed' } },
        { root: '/home/PLANTED-runner/work' },
      ).replace('expected 1 to be 2', 'password=PLANTED-failure'),
      'reports/integration.json': integrationReport().slice(0, 200),

      'lib/PLANTED-private-FILE.ts': '',
      'lib/PLANTED-draft-FILE.ts': '',
      'lib/UNLISTED-FILE.ts': '',
      'internal/PLANTED-name.md': ledgerOf(withheld('PLANTED-private'), { repo: '..' }),
      'site/docs/next.md': `---\ndraft: true\n---\n${ledgerOf(withheld('PLANTED-draft'), REPO)}`,
      'site/docs/aside.md': `---\nunlisted: true\n---\n${ledgerOf(withheld('UNLISTED'), REPO)}`,

      'site/docs/_lamp.md': 'From a partial: :loss[L8]\n',
      'site/docs/guide.mdx': [
        "import Lamp from './_lamp.md';",
        '# Guide',
        'Inline :loss[l1].',
        '::loss{id=L2}',
        '::ledger',
        '::losses{verdict=dark}',
        '<Lamp />',
      ].join('\n\n'),
      'site/blog/2026-01-01-news.md': '# News\n\nToday :loss[L1].\n\n::loss{id=L1}\n',
      'site/src/theme/Ledgerlight/Summary.js': `import Summary from '@theme-original/Ledgerlight/Summary';
export default (props) => <section id="swizzled"><Summary {...props} /></section>;\n`,
    },
    {
      reports: { ...SHOP_REPORTS, odd: '../reports/odd.json' },
      onDark: 'warn',
      privateLedgers: ['../internal/PLANTED-name.md'],
      runners: { unit: 'TOKEN=PLANTED-command vitest {files} {report}' },
    },
    { presets: [['classic', { blog: { feedOptions: { type: 'all' } } }]] },
  );
  build = await shop.build();
  return () => shop.remove();
});

afterAll(() => expect(build.code, build.stderr).toBe(0));

test('page, badge, JSON and one-word file agree for every loss', () => {
  const expected = { L1: 'LIT', L8: 'DARK-IN-PRACTICE', L2: 'DARK-IN-PRACTICE', L3: 'UNCLAIMED' };
  const words = { LIT: 'lit', 'DARK-IN-PRACTICE': 'dark', UNCLAIMED: 'unclaimed' };
  const { L3: _withoutBlock, ...withBlocks } = expected;
  expect(verdictsIn(shop.built('docs/ledger/index.html'))).toEqual(withBlocks);

  for (const [loss, verdict] of Object.entries(expected)) {
    const stem = `losses/ledger/${loss}`;
    const light = verdict === 'LIT' ? 'lit' : 'dark';
    expect(verdictsIn(shop.built(`${stem}/index.html`))).toEqual({ [loss]: verdict });
    expect(JSON.parse(shop.built(`${stem}.json`))).toMatchObject({ verdict, light });
    expect(shop.built(`${stem}.txt`)).toBe(`${light}\n`);
    expect(shop.built(`${stem}.svg`)).toMatch(new RegExp(`\\b${words[verdict]}\\b`));
    expect(shop.built(`${stem}.png`).slice(1, 4)).toBe('PNG');
  }
  expect(JSON.parse(shop.built('losses/ledger.json'))).toMatchObject({
    bytes: [0b0111_0000],
    count: 4,
  });
});

describe('nothing published holds', () => {
  test('a secret, a private loss or a draft', () => {
    expect(shop.builtFilesWith(/PLANTED/)).toEqual([]);
    expect(JSON.parse(shop.built('losses/index.json')).summary.total).toBe(4);
    expect(shop.built('losses/index.html')).toContain('Private ledgers are also checked');
  });

  test('a path of the build machine', () => {
    expect(shop.builtFilesWith(new RegExp(`${shop.root}|/ci/checkout`))).toEqual([]);
    const ours = new RegExp(`${projectRoot}(?:dist|plugin)`);
    expect(shop.builtFilesWith(ours)).toEqual([]);
  });

  test('a listing of an unlisted ledger', () => {
    expect(shop.built('losses/aside/L7/index.html')).toMatch(/UNLISTED-LOSS/);
    for (const name of ['losses/index.html', 'losses/index.json', 'losses/history.json']) {
      expect(shop.built(name), name).not.toMatch(/UNLISTED|aside/);
    }
    expect(shop.built('sitemap.xml')).toContain('/losses/ledger/L1');
    expect(shop.built('sitemap.xml')).not.toContain('aside');
  });

  test('a verdict frozen in a feed', () => {
    expect(verdictsIn(shop.built('blog/2026/01/01/news/index.html'))).toEqual({ L1: 'LIT' });
    for (const feed of ['rss.xml', 'atom.xml', 'feed.json']) {
      expect(shop.built(`blog/${feed}`)).not.toMatch(/data-verdict|data-state|\bLit\b/);
      expect(shop.built(`blog/${feed}`)).toContain('https://shop.example/losses/ledger/L1');
    }
  });
});

test('titles and case names stay text', () => {
  const html = shop.built('losses/ledger/L2/index.html');
  expect(html).toMatch(/&lt;script(?:>|&gt;)alert.*\{braces\}.*\*\*stars\*\*/);
  const bodies = shop
    .builtFilesWith(/\.(?:html|svg)$/)
    .map((name) => shop.built(name).replace(/<title[\s\S]*?<\/title>|=(["']).*?\1/g, ''));
  expect(bodies.filter((body) => body.includes('<script>alert'))).toEqual([]);
  expect(build.stderr).toContain(HOSTILE);
});

test("a loss's page shows its own prose, with links and admonitions working", () => {
  const html = shop.built('losses/ledger/L1/index.html');
  expect(html).toContain('theme-admonition-warning');
  expect(html).toMatch(/href="?\/docs\/guide/);
  expect(html).toMatch(/href="?\/docs\/ledger#loss-list/);
  expect(html).not.toContain('How L8 is guarded');
  expect(html).toMatch(/og:image"? content="?https:\/\/shop.example\/losses\/ledger\/L1.png/);
});

test('directives work in a doc and in a partial, through a swizzled component', () => {
  const html = shop.built('docs/guide/index.html');
  expect(html).toMatch(/L1 Lit/);
  expect(verdictsIn(html)).toEqual({ L2: 'DARK-IN-PRACTICE' });
  expect(html).toMatch(/id="?swizzled.*1 of 4 lit/);
  expect(html.match(/<tr><td/g)).toHaveLength(2);
  expect(html).toMatch(/From a partial.*L8 Dark/);
});

test('a page with no ledger content loads no verdicts, and under 2 KB of ours', () => {
  const html = shop.built('index.html');
  const assets = [...html.matchAll(/(?:src|href)="?\/(assets\/[^"\s>]+)/g)];
  const loaded = [html, ...assets.map(([, name]) => shop.built(name))].join('\n');
  expect(assets.length).toBeGreaterThanOrEqual(3);
  expect(loaded).not.toMatch(/judgedAt|We charge|ledgerlight-panel/);

  // Only the router's table of our pages remains.
  const ours = loaded.match(/.{0,150}(?:ledgerlight|\/losses\/).{0,150}/gi);
  expect(gzipSync(ours.join('')).length).toBeLessThan(2048);
});
