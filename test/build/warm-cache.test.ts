import { statSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { shopFiles } from '../support/shop.js';
import { SHOP_REPORTS, site, verdictsIn } from '../support/site.js';

const GREEN_L1 = /data-loss="?L1"? data-verdict="?LIT|"loss":"L1"[^{}]*"verdict":"LIT"/;

/** Turns the unit report's one case from passed to failed, keeping the file's size and times. */
function failInPlace(shop) {
  const path = shop.path('reports/unit.json');
  const { size, atime, mtime } = statSync(path);
  const report = shop.read('reports/unit.json');
  shop.write({ 'reports/unit.json': report.replaceAll('"passed"', '"failed"') });
  utimesSync(path, atime, mtime);
  expect(statSync(path).size).toBe(size);
}

async function expectWarmBuildToFollow(config) {
  const shop = site(shopFiles(), { reports: SHOP_REPORTS }, config);
  const green = await shop.build();
  expect(green.code, green.stderr).toBe(0);
  expect(verdictsIn(shop.built('docs/ledger/index.html'))).toEqual({ L1: 'LIT', L8: 'LIT' });
  // The search below can find what it looks for, in pages and in scripts.
  expect(shop.builtFilesWith(GREEN_L1).join()).toMatch(/assets\/js.*docs\/ledger|ledger.*assets/);

  failInPlace(shop);
  expect((await shop.build({ LEDGERLIGHT_ON_DARK: 'publish' })).code).toBe(1);
  expect(verdictsIn(shop.built('docs/ledger/index.html')).L1).toBe('DARK-IN-PRACTICE');
  expect(shop.built('losses/ledger/L1.txt')).toBe('dark\n');
  expect(shop.builtFilesWith(GREEN_L1)).toEqual([]);

  expect((await shop.build()).code).toBe(1);
  expect(shop.isBuilt()).toBe(false);
}

test('a warm Rspack build follows a changed report', () => expectWarmBuildToFollow({}));

test('a warm webpack build follows a changed report', () =>
  expectWarmBuildToFollow({
    future: { faster: { swcJsLoader: true, swcJsMinimizer: true } },
  }));
