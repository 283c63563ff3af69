import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { LARGE, withOneFailure } from '../generate/plan.mjs';
import { projectOf } from '../generate/project.mjs';
import { junit, saveReport } from '../generate/reports.mjs';
import { interleave, timeAction } from '../measure.mjs';
import { atEnd } from '../scratch.mjs';
import { checkBuild, createSite, startServer, timeBuild } from '../site.mjs';
import { count, milliseconds } from '../table.mjs';

function findChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
  return process.env.CHROMIUM ?? onPath.find(existsSync);
}

/** Runs in the page. From a change of the search text to the first frame that shows its result. */
async function searchInPage({ text, absent, present }) {
  const input = document.querySelector('input[type=search]');
  const isShown = (id) => document.querySelector(`main td a[href$="/${id}"]`) !== null;
  const frame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  const start = performance.now();
  // React ignores a value that is set through the element's own property.
  Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, 'value').set.call(input, text);
  input.dispatchEvent(new Event('input', { bubbles: true }));
  while (performance.now() - start < 30_000) {
    const isDone = isShown(present) && !(absent && isShown(absent));
    await frame();
    if (isDone) return (performance.now() - start) / 1000;
  }
}

async function timeSearch(page, search) {
  const seconds = await page.evaluate(searchInPage, search);
  assert(seconds, `The board never showed the losses for "${search.text}"`);
  return { seconds };
}

export async function measure({ rounds = 5, sizes = [LARGE] }) {
  const browser = await chromium.launch({ executablePath: findChromium() });
  atEnd(() => browser.close());
  const rows = [];
  for (const size of sizes) {
    const project = projectOf(size);
    saveReport(project, 'board.xml', junit(withOneFailure(project.plan)));
    const options = { reports: { unit: '../../reports/board.xml' }, onDark: 'warn' };
    const site = createSite(project, 'ours', options);
    await timeBuild(site);
    checkBuild(site, project, { dark: 1 });
    const server = await startServer(site, 'serve');
    await server.untilSiteIs('dark');

    const [first] = project.plan.losses;
    const wanted = project.plan.losses.at(-2);
    let page;
    const { load, search, clear } = await interleave(rounds, {
      async load() {
        await page?.close();
        page = await browser.newPage();
        return timeAction(async () => {
          await page.goto(`${server.url}/losses/`);
          await page.waitForSelector('html[data-has-hydrated=true]', { state: 'attached' });
        });
      },
      search: () =>
        timeSearch(page, { text: wanted.tests[0].path, present: wanted.id, absent: first.id }),
      clear: () => timeSearch(page, { text: '', present: first.id }),
    });
    await server.stop();
    rows.push({
      Losses: count(size.losses),
      'Load until interactive': milliseconds(load),
      'Search for a test file': milliseconds(search),
      'Clear the search': milliseconds(clear),
    });
  }
  await browser.close();
  return { title: 'The board in Chromium', rows };
}
