import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ENV, inProject, timeNode } from './measure.mjs';
import { atEnd, remove, writeFiles } from './scratch.mjs';

const DOCUSAURUS = inProject('node_modules/@docusaurus/core/bin/docusaurus.mjs');
const OFFLINE = { NO_UPDATE_NOTIFIER: '1' };
const PATIENCE = 300_000;

/** An Rspack site for the project's `docs/`. It has the plugin only if `options` are given. */
export function createSite({ root }, name, options) {
  // Linked above the site, so that each site keeps its bundler cache in a folder of its own.
  const modules = join(root, 'node_modules');
  if (!existsSync(modules)) symlinkSync(inProject('node_modules'), modules, 'junction');

  const config = {
    title: 'Shop',
    url: 'https://shop.example',
    baseUrl: '/',
    future: { v4: true, faster: true },
    presets: [['classic', { docs: { path: '../../docs' }, blog: false }]],
    plugins: options ? [[inProject('dist/index.cjs'), options]] : [],
  };
  const site = join(root, 'sites', name);
  writeFiles(site, {
    'package.json': JSON.stringify({ browserslist: ['>0.5%', 'not dead', 'not op_mini all'] }),
    'docusaurus.config.js': `export default ${JSON.stringify(config)};\n`,
    'src/pages/index.md': '# Shop\n',
  });
  return site;
}

export function timeBuild(site, { cold = false } = {}) {
  if (cold) for (const name of ['.docusaurus', 'build', 'node_modules']) remove(join(site, name));
  return timeNode([DOCUSAURUS, 'build'], { cwd: site, env: OFFLINE });
}

/** Checks that the built site has a panel, a page and a card for every loss, and these verdicts. */
export function checkBuild(site, { plan }, { dark }) {
  const built = (path) => join(site, 'build', path);
  const total = plan.losses.length;
  const { summary } = JSON.parse(readFileSync(built('losses/index.json'), 'utf8'));
  assert.deepEqual(summary, { total, lit: total - dark, dark, unclaimed: 0 });
  checkPanels(readFileSync(built('docs/ledger/index.html'), 'utf8'), plan, { dark });
  for (const path of plan.losses.flatMap(({ id }) => [`${id}/index.html`, `${id}.png`])) {
    assert(existsSync(built(`losses/ledger/${path}`)), `The build lacks ${path}`);
  }
}

export function checkPanels(html, { losses }, { dark }) {
  const panels = html.match(/<[^>]* data-loss=[^>]*>/g) ?? [];
  const lit = panels.filter((tag) => /data-verdict="?LIT\b/.test(tag));
  assert.deepEqual(
    [panels.length, lit.length],
    [losses.length, losses.length - dark],
    'Wrong panels',
  );
}

/** Runs `docusaurus start` or `docusaurus serve` on loopback, until `stop` is called. */
export async function startServer(site, command) {
  const port = await freePort();
  const args = [DOCUSAURUS, command, '--no-open', '--host', '127.0.0.1', '--port', `${port}`];
  const child = spawn(process.execPath, args, { cwd: site, env: { ...ENV, ...OFFLINE } });
  const exit = once(child, 'exit');
  let log = '';
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      log += chunk;
    });
  }
  const stop = async () => {
    child.kill('SIGKILL');
    await exit;
  };
  atEnd(stop);

  const url = `http://127.0.0.1:${port}`;
  const untilSiteIs = async (word) => {
    const signal = AbortSignal.timeout(PATIENCE);
    while (child.exitCode === null && !signal.aborted) {
      const reply = await fetch(`${url}/losses/index.txt`, { signal }).catch(() => undefined);
      if ((await reply?.text()) === `${word}\n`) return;
      await sleep(20);
    }
    assert.fail(`docusaurus ${command} never served "${word}":\n${log.slice(-2000)}`);
  };
  return { url, untilSiteIs, stop };
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}
