import { existsSync, readFileSync, statSync } from 'node:fs';
import { delimiter, extname, join } from 'node:path';
import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { serve } from './loopback.js';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];
const TYPES = {
  '.html': 'text/html; charset=utf-8',
  '.css': 'text/css',
  '.js': 'text/javascript',
  '.json': 'application/json',
  '.svg': 'image/svg+xml',
};

export function launchBrowser() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    NAMES.map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error('Put chromium on PATH, or set CHROMIUM to its path.');
  return chromium.launch({ executablePath });
}

/** A page for the current test. `page.errors` collects what it throws or logs as an error. */
export async function openPage(browser, options = {}) {
  const context = await browser.newContext(options);
  onTestFinished(() => context.close());
  const page = Object.assign(await context.newPage(), { errors: [] });
  page.on('pageerror', (error) => page.errors.push(error.message));
  page.on('console', (message) => {
    const isFavicon = message.location().url.endsWith('/favicon.ico');
    if (message.type() === 'error' && !isFavicon) page.errors.push(message.text());
  });
  return page;
}

export async function visit(page, url) {
  await page.goto(url);
  await page.waitForSelector('html[data-has-hydrated=true]', { state: 'attached' });
}

/** A static host. Setting `folder` is a deploy. */
export async function host(folder) {
  const deployed = { folder };
  const server = await serve((request, response) => {
    const path = join(deployed.folder, decodeURI(new URL(request.url, server.url).pathname));
    const file = [path, join(path, 'index.html')].find((candidate) =>
      statSync(candidate, { throwIfNoEntry: false })?.isFile(),
    );
    if (!file) return response.writeHead(404).end();
    const type = TYPES[extname(file)] ?? 'application/octet-stream';
    return response.writeHead(200, { 'content-type': type }).end(readFileSync(file));
  });
  return Object.assign(deployed, server);
}
