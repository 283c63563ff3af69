import { renameSync } from 'node:fs';
import axe from 'axe-core';
import { beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { host, launchBrowser, openPage, visit } from '../support/browser.js';
import { testSource, vitestReport } from '../support/reports.js';
import { integrationReport, SHOP_LOSSES, shopFiles, unitReport } from '../support/shop.js';
import { createSite, SHOP_REPORTS } from '../support/site.js';

const HOSTILE = `<img src=x onerror="window.hacked=1"> {braces} ](evil) **stars**`;
const DAY = 86_400_000;
const PAGES = ['/docs/ledger', '/losses/', '/losses/ledger/L1', '/losses/ledger/L8'];

const losses = {
  ...SHOP_LOSSES,
  L2: { title: `\`${HOSTILE}\``, covers: [{ test: 'test/odd.test.ts', project: 'odd' }] },
  L3: { title: 'The café runs out of 咖啡.' },
  L4: { title: 'We oversell.', accepted: { until: '2099-01-01', reason: 'Planned.' } },
};

let shop;
let browser;
let server;

beforeAll(async () => {
  shop = createSite(
    {
      ...shopFiles(losses),
      'test/odd.test.ts': testSource(HOSTILE),
      'reports/odd.json': vitestReport({ 'test/odd.test.ts': { [HOSTILE]: 'passed' } }),
      'reports/integration.json': integrationReport('skipped'),
    },
    { reports: { ...SHOP_REPORTS, odd: '../reports/odd.json' }, onDark: 'warn' },
    // With no browserslist, this lifts Infima's rules above any class selector.
    { future: { v4: true, faster: true } },
  );
  for (const deploy of ['first', 'second']) {
    const { code, stderr } = await shop.build();
    expect(code, stderr).toBe(0);
    renameSync(shop.path('site/build'), shop.path(deploy));
    shop.write({ 'reports/unit.json': unitReport('failed') });
  }
  [browser, server] = await Promise.all([launchBrowser(), host(shop.path('first'))]);
  return async () => {
    await browser.close();
    server.close();
    shop.remove();
  };
});

beforeEach(() => {
  server.folder = shop.path('first');
});

async function open(path, options) {
  const page = await openPage(browser, options);
  await page.clock.install();
  await visit(page, server.url + path);
  return page;
}

const listed = (page) => page.locator('.ledgerlight-table tbody b').allTextContents();
const eventually = (read) => expect.poll(read, { timeout: 20_000 });
const litLamps = (page) => page.locator('.ledgerlight-lamp[data-state=lit]').count();

describe.each(PAGES)('%s', (path) => {
  test.each(['light', 'dark'])('hydrates cleanly and passes axe in %s mode', async (theme) => {
    const page = await openPage(browser);
    await visit(page, `${server.url}${path}?docusaurus-theme=${theme}`);
    expect(await page.getAttribute('html', 'data-theme')).toBe(theme);
    await page.evaluate(() => {
      for (const details of document.querySelectorAll('details')) details.open = true;
    });
    await page.evaluate(axe.source);
    // The rest of a doc's page is the classic theme's own.
    const scope = path.startsWith('/docs') ? '.markdown' : 'html';
    const { violations } = await page.evaluate((scope) => window.axe.run(scope), scope);
    expect(
      violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
    ).toEqual([]);
    expect(page.errors).toEqual([]);
  });

  test('is complete without JavaScript', async () => {
    const plain = await openPage(browser, { javaScriptEnabled: false });
    await plain.goto(server.url + path);
    const hydrated = await open(path);
    // Only a browser can know how long ago something was.
    const textOf = async (page) =>
      (await page.locator('main').textContent()).replace(/(?<=UTC)(?:now|\d+ minutes? ago)/g, '');
    expect(await textOf(plain)).toMatch(/as of \d{4}-/i);
    expect(await textOf(plain)).toBe(await textOf(hydrated));
    const lampOf = (page) => page.locator('main .ledgerlight-lamp').first().boundingBox();
    expect(await lampOf(plain)).toEqual(await lampOf(hydrated));
  });

  test("keeps Infima's spacing and borders out of its panels", async () => {
    const page = await open(path);
    const inherited = await page
      .locator('.ledgerlight-rows :is(p, ul, code), .ledgerlight-table td')
      .evaluateAll((all) =>
        all
          .map((one) => getComputedStyle(one))
          .map(
            ({ marginBottom, padding, borderWidth }) => `${marginBottom} ${padding} ${borderWidth}`,
          ),
      );
    expect(new Set(inherited)).toEqual(new Set(['0px 0px 0px']));
  });

  test('fits 360 px', async () => {
    const page = await open(path, { viewport: { width: 360, height: 700 } });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});

describe('the board', () => {
  test('lists the worst first, and keeps each filter in the URL', async () => {
    const page = await open('/losses/');
    expect(await listed(page)).toEqual(['L8', 'L1', 'L2', 'L3', 'L4']);

    await page.getByRole('button', { name: '2 Lit' }).click();
    await eventually(() => listed(page)).toEqual(['L1', 'L2']);
    await page.getByLabel('Project').selectOption('unit');
    await eventually(() => listed(page)).toEqual(['L1']);
    expect(new URL(page.url()).search).toBe('?verdict=lit&project=unit');

    await visit(page, page.url());
    await eventually(() => listed(page)).toEqual(['L1']);
    expect(page.errors).toEqual([]);

    await page.getByRole('button', { name: 'Clear' }).click();
    await page.getByRole('searchbox').last().fill('CAFE');
    await eventually(() => listed(page)).toEqual(['L3']);
    expect(new URL(page.url()).search).toBe('?q=CAFE');
  });

  test('answers which losses rest on a file', async () => {
    const page = await open('/losses/ledger/L8');
    await page.getByRole('link', { name: 'what else rests on this file' }).click();
    await eventually(() => listed(page)).toEqual(['L8']);
    await page.getByLabel('Rests on test or file').fill('.\\lib\\cooldown.ts');
    await eventually(() => listed(page)).toEqual(['L1']);
  });
});

test('everything works from the keyboard', async () => {
  const page = await open('/losses/');
  const tabTo = async (locator) => {
    const hasFocus = () => locator.evaluate((element) => element === document.activeElement);
    for (let presses = 0; presses < 60 && !(await hasFocus()); presses++) {
      await page.keyboard.press('Tab');
    }
    expect(await hasFocus()).toBe(true);
  };

  await tabTo(page.getByRole('button', { name: '1 Dark' }));
  await page.keyboard.press('Space');
  await eventually(() => listed(page)).toEqual(['L8']);
  await tabTo(page.locator('.ledgerlight-table a'));
  await page.keyboard.press('Enter');
  await page.waitForURL('**/losses/ledger/L8');

  await visit(page, `${server.url}/docs/ledger`);
  const evidence = page.locator('[data-loss=L1] .ledgerlight-citation').first();
  expect(await evidence.isVisible()).toBe(false);
  await tabTo(page.locator('[data-loss=L1] > summary'));
  await page.keyboard.press('Enter');
  expect(await evidence.isVisible()).toBe(true);
});

test('a hostile title stays text, on the page and in what is copied', async () => {
  const page = await open('/losses/ledger/L2', {
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  const copied = async (name) => {
    await page.getByRole('button', { name }).click();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  const link = 'https://shop.example/losses/ledger/L2';

  expect(await page.locator('h1').textContent()).toContain(HOSTILE);
  expect(await copied('Copy link')).toBe(link);
  expect(await copied('Copy badge')).toBe(`[![L2](${link}.svg)](${link})`);
  expect(await page.evaluate(() => window.hacked)).toBeUndefined();

  await page.goto(`${server.url}/losses/ledger/L2.svg`);
  expect(await page.locator('title').textContent()).toContain(HOSTILE);
});

describe.each(PAGES.slice(0, 3))('an open %s', (path) => {
  test("picks up a newer deploy's verdicts", async () => {
    const page = await open(path);
    expect(await page.locator('main').textContent()).not.toContain('FAILED');
    server.folder = shop.path('second');
    await page.clock.fastForward(61_000);
    await eventually(() => page.locator('main').textContent()).toContain('FAILED');
  });

  test('dims its lit lamps once it has expired, and says why', async () => {
    const page = await open(path);
    await page.clock.fastForward(6 * DAY);
    expect(await litLamps(page)).toBeGreaterThan(0);
    await page.clock.fastForward(2 * DAY);
    await page.getByText('These verdicts have expired').waitFor();
    expect(await litLamps(page)).toBe(0);
  });

  test('dims them when the site stops publishing them', async () => {
    const page = await open(path);
    server.folder = shop.path('lib');
    await page.clock.fastForward(61_000);
    await page.getByText('no longer publishes').waitFor();
    expect(await litLamps(page)).toBe(0);
  });
});

test("an older deploy's verdicts never replace newer ones", async () => {
  server.folder = shop.path('second');
  const page = await open('/losses/ledger/L1');
  server.folder = shop.path('first');
  await Promise.all([page.waitForResponse('**/L1.json'), page.clock.fastForward(61_000)]);
  await page.clock.runFor(1000);
  expect(await page.getAttribute('[data-loss=L1]', 'data-verdict')).toBe('DARK-IN-PRACTICE');
});

test('a page with no ledger content asks for no verdicts', async () => {
  server.requests.length = 0;
  const page = await open('/');
  await page.clock.fastForward(61_000);
  expect(server.requests.length).toBeGreaterThan(2);
  expect(server.requests.filter(({ url }) => url.includes('losses'))).toEqual([]);
});
