import { expect, onTestFinished, test } from 'vitest';
import { launchBrowser, openPage } from '../support/browser.js';
import { serve } from '../support/loopback.js';
import { integrationReport, shopFiles, unitReport } from '../support/shop.js';
import { site } from '../support/site.js';

const PATIENCE = { timeout: 60_000, interval: 100 };

async function freePort() {
  const server = await serve(() => {});
  server.close();
  return Number(new URL(server.url).port);
}

test('an open page follows reports, cited files and the ledger, and the server never dies', async () => {
  const shop = site(shopFiles());
  const server = shop.startDevServer(await freePort());
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await openPage(browser);

  const fileOf = (name) => fetch(`${server.url}/losses/${name}`).then((reply) => reply.text());
  const shows = (selector, pattern) =>
    expect
      .poll(async () => (await page.locator(selector).allTextContents()).join(), PATIENCE)
      .toMatch(pattern);
  const lit = () => shows('[data-loss=L1][data-verdict=LIT]', /1 of 1 case/);
  const dark = (cause) => shows('[data-loss=L1][data-verdict=DARK-IN-PRACTICE]', cause);

  await expect.poll(() => fileOf('index.txt'), PATIENCE).toBe('lit\n');
  await page.goto(`${server.url}/docs/ledger`, { timeout: PATIENCE.timeout });
  await lit();

  shop.write({ 'reports/unit.json': unitReport('failed') });
  await dark(/FAILED/);
  expect(await fileOf('ledger/L1.txt')).toBe('dark\n');

  shop.write({ 'reports/unit.json': unitReport().slice(0, 120) });
  await dark(/NO-REPORT.*cut short/);

  shop.write({ 'reports/unit.json': unitReport() });
  await lit();

  shop.remove('reports');
  await dark(/NO-REPORT/);

  shop.write({
    'reports/unit.json': unitReport('passed', { startTime: Date.now() }),
    'reports/integration.json': integrationReport(),
  });
  await lit();

  shop.write({ 'lib/cooldown.ts': 'export const inCooldown = () => false;\n' });
  await dark(/STALE/);
  shop.write({ 'reports/unit.json': unitReport() });
  await lit();

  const ledger = shop.read('site/docs/ledger.md');
  shop.write({ 'site/docs/ledger.md': ledger.replace('symbol:', 'symbl:') });
  await shows('[role=alert]', /ledger.md:\d+: .*symbl/);
  expect(await page.locator('[data-verdict]').count()).toBe(0);

  shop.write({ 'site/docs/ledger.md': ledger.replace('- **L8**', '- **L2** A new one.\n$&') });
  await lit();
  await expect
    .poll(async () => {
      await page.goto(`${server.url}/losses/ledger/L2`);
      await page.waitForSelector('h1');
      return page.locator('[data-loss=L2][data-verdict=UNCLAIMED]').count();
    }, PATIENCE)
    .toBe(1);
  expect(server.isRunning(), server.log).toBe(true);
});
