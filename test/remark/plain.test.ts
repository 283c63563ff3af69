import rehypeStringify from 'rehype-stringify';
import remarkDirective from 'remark-directive';
import remarkGfm from 'remark-gfm';
import remarkParse from 'remark-parse';
import remarkRehype from 'remark-rehype';
import { unified } from 'unified';
import { expect, test } from 'vitest';
import * as entry from '../../dist/remark.js';
import { SAVED_FORMS } from '../support/ledger.js';
import { SHOP_LOSSES, shopFiles } from '../support/shop.js';
import { workspace } from '../support/workspace.js';

const LEDGER = 'site/docs/ledger.md';
const reports = { unit: 'reports/unit.json', integration: 'reports/integration.json' };

function render(repo, options, value = repo.read(LEDGER)) {
  return unified()
    .use(remarkParse)
    .use(remarkGfm)
    .use(remarkDirective)
    .use(entry.default, { freshness: false, ...options })
    .use(remarkRehype)
    .use(rehypeStringify)
    .process({ cwd: repo.root, path: LEDGER, value });
}

test('the entry point exports only the plugin', () => {
  expect(Object.keys(entry)).toEqual(['default']);
});

test('fences, list entries and directives become HTML, without Docusaurus or React', async () => {
  const repo = workspace(shopFiles());
  const html = String(
    await render(
      repo,
      { reports },
      `${repo.read(LEDGER)}\nSee :loss[l8].\n\n::losses{verdict=lit}\n`,
    ),
  );
  expect(html).toContain(
    '<details class="ledgerlight-panel" data-loss="L8" data-verdict="LIT" data-state="lit">',
  );
  expect(html).toContain('<strong>2 of 2 lit</strong>');
  expect(html).toMatch(
    /<li><a class="ledgerlight-entry"[^>]*>.*?Lit<\/span><\/a><strong>L1<\/strong>/,
  );
  expect(html).toMatch(/See <a class="ledgerlight-chip".*?L8 Lit/);
  expect(html).toContain('<table class="ledgerlight-table">');
  expect(html).not.toContain('language-ledgerlight');
});

test('a loss list in a table gets its lamps', async () => {
  const repo = workspace(shopFiles());
  const html = String(await render(repo, { reports }, SAVED_FORMS['table.md'](repo.read(LEDGER))));
  expect(html.match(/<td><a class="ledgerlight-entry"/g)).toHaveLength(2);
});

test('a dark loss fails the file at its ledger line', async () => {
  const failure = render(workspace(shopFiles()), { reports: { unit: reports.unit } });
  await expect(failure).rejects.toMatchObject({
    fatal: true,
    line: 30,
    reason: expect.stringContaining('NO-REPORT'),
  });
});

test.each([
  ['publish', true],
  ['warn', false],
])("onDark: '%s' renders the dark panel and leaves a message", async (onDark, fatal) => {
  const file = await render(workspace(shopFiles()), { onDark });
  expect(String(file)).toContain(
    'data-loss="L8" data-verdict="DARK-IN-PRACTICE" data-state="dark" open>',
  );
  expect(file.messages).toMatchObject([{ fatal }]);
});

test('a title stays text', async () => {
  const title = '`<script>alert(1)</script>` \\{a\\} "b"';
  const html = String(
    await render(workspace(shopFiles({ L1: { ...SHOP_LOSSES.L1, title } })), { reports }),
  );
  expect(html).toContain('<bdi>&#x3C;script>alert(1)&#x3C;/script> {a} "b"</bdi>');
});

test('a malformed ledger and an unknown loss fail the file', async () => {
  const repo = workspace(shopFiles());
  const ledger = repo.read(LEDGER);
  await expect(render(repo, { reports }, ledger.replace('covers', 'cover'))).rejects.toThrow(
    /ledger\.md:\d+: unknown key/,
  );
  await expect(render(repo, { reports }, `${ledger}\n:loss[L99]`)).rejects.toThrow(
    'has no loss "L99"',
  );
});

test('any other document is left alone', async () => {
  expect(String(await render(workspace(), {}, '```js\nledgerlight\n```'))).toBe(
    '<pre><code class="language-js">ledgerlight\n</code></pre>',
  );
});
