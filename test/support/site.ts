import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join, relative } from 'node:path';
import { onTestFinished } from 'vitest';
import { createWorkspace, projectRoot, userEnv } from './workspace.js';

const DOCUSAURUS = join(projectRoot, 'node_modules/@docusaurus/core/bin/docusaurus.mjs');
const QUIET = { NO_UPDATE_NOTIFIER: '1', NO_COLOR: '1' };

export const SHOP_REPORTS = {
  unit: '../reports/unit.json',
  integration: '../reports/integration.json',
};

/** A Docusaurus config whose one entry is this plugin. */
export function siteConfig(options, overrides = {}) {
  const config = {
    title: 'Shop',
    url: 'https://shop.example',
    baseUrl: '/',
    future: { faster: true, v4: { removeLegacyPostBuildHeadAttribute: true } },
    presets: [['classic', { blog: false }]],
    themeConfig: { navbar: { title: 'Shop' } },
    ...overrides,
    plugins: [[join(projectRoot, 'dist/index.cjs'), options], ...(overrides.plugins ?? [])],
  };
  return `export default ${JSON.stringify(config, null, 2)};\n`;
}

/** A committed repo with a Docusaurus site in `site/`. Call `remove` when done. */
export function createSite(files, options = { reports: SHOP_REPORTS }, overrides = {}) {
  const space = createWorkspace({
    '.gitignore': 'node_modules\nreports\nbuild\n.docusaurus\n',
    'site/package.json': '{}',
    'site/src/pages/index.md': '# Home\n',
    'site/docusaurus.config.js': siteConfig(options, overrides),
    ...files,
  });
  symlinkSync(join(projectRoot, 'node_modules'), space.path('node_modules'), 'junction');
  space.commit();

  const docusaurus = (args, env = {}) =>
    space.exec(process.execPath, [DOCUSAURUS, ...args], { cwd: 'site', env: { ...QUIET, ...env } });

  return {
    ...space,
    docusaurus,
    build: (env) => docusaurus(['build'], env),
    built: (name) => space.read(`site/build/${name}`),
    isBuilt: (name = '.') => existsSync(space.path(`site/build/${name}`)),
    builtFilesWith: (pattern) => filesWith(space.path('site/build'), pattern),
    startDevServer: (port) => startDevServer(space.path('site'), port),
  };
}

/** A site for the current test. */
export function site(...args) {
  const created = createSite(...args);
  onTestFinished(() => created.remove());
  return created;
}

/** `{ L1: 'LIT' }` for the panels in server-rendered HTML. */
export function verdictsIn(html) {
  const tags = html.match(/<[^>]* data-loss=[^>]*>/g) ?? [];
  const attribute = (tag, name) => new RegExp(` ${name}="?([\\w-]+)`).exec(tag)[1];
  return Object.fromEntries(
    tags.map((tag) => [attribute(tag, 'data-loss'), attribute(tag, 'data-verdict')]),
  );
}

/** The files under a folder whose name or content matches. */
function filesWith(folder, pattern) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => relative(folder, join(parentPath, name)))
    .filter((name) => pattern.test(name) || pattern.test(readFileSync(join(folder, name), 'utf8')));
}

function startDevServer(cwd, port) {
  const args = [DOCUSAURUS, 'start', '--no-open', '--host', '127.0.0.1', '--port', `${port}`];
  const child = spawn(process.execPath, args, { cwd, env: { ...userEnv, ...QUIET } });
  const exit = once(child, 'exit');
  const server = { url: `http://127.0.0.1:${port}`, log: '', isRunning: () => !child.exitCode };
  for (const stream of [child.stdout, child.stderr]) {
    stream.on('data', (chunk) => {
      server.log += chunk;
    });
  }
  onTestFinished(async () => {
    child.kill('SIGKILL');
    await exit;
  });
  return server;
}
