import { expect, test } from 'vitest';
import { SAVED_FORMS } from '../support/ledger.js';
import { integrationReport, shopFiles, unitReport } from '../support/shop.js';
import { SHOP_REPORTS, site, verdictsIn } from '../support/site.js';

const asPowerShellWrites = (text) => Buffer.from(`\uFEFF${text}\r\n`, 'utf16le');

test('every way of saving a ledger gives the same verdicts in the site and the CLI', async () => {
  const { 'site/docs/ledger.md': ledger, ...files } = shopFiles();
  const saved = Object.entries(SAVED_FORMS).map(([name, save]) => [
    `site/docs/${name}`,
    save(ledger),
  ]);
  const shop = site(
    {
      ...files,
      ...Object.fromEntries(saved),
      'reports/unit.json': asPowerShellWrites(unitReport()),
      'reports/integration.json': integrationReport('skipped'),
    },
    { reports: SHOP_REPORTS, onDark: 'warn' },
  );
  const expected = { L1: 'LIT', L8: 'DARK-IN-PRACTICE' };

  const build = await shop.build();
  expect(build.code, build.stderr).toBe(0);
  const { result } = await shop.verify([
    ...saved.map(([path]) => path),
    ...['unit', 'integration'].flatMap((name) => ['--report', `${name}=reports/${name}.json`]),
  ]);

  for (const [index, name] of Object.keys(SAVED_FORMS).entries()) {
    const html = shop.built(`docs/${name.replace(/\.mdx?$/, '')}/index.html`);
    const inCli = result[index].losses.map(({ loss, verdict }) => [loss, verdict]);
    expect(verdictsIn(html), name).toEqual(expected);
    expect(Object.fromEntries(inCli), name).toEqual(expected);
    expect(html.match(/class="?ledgerlight-entry/g), name).toHaveLength(2);
  }
});
