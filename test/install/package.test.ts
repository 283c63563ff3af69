import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { publint } from 'publint';
import { beforeAll, expect, test } from 'vitest';
import { shopFiles } from '../support/shop.js';
import { SHOP_REPORTS, verdictsIn } from '../support/site.js';
import { createWorkspace, projectRoot, workspace } from '../support/workspace.js';

const NAME = 'docusaurus-plugin-ledgerlight';
const INSTALL = ['install', '--no-audit', '--no-fund', '--prefer-offline'];
const REPORTS = ['unit=reports/unit.json', 'integration=reports/integration.json'];

let clone;
let tarball;

async function run(space, command, args, options) {
  const { code, stdout, stderr } = await space.exec(command, args, options);
  expect(code, `${command} ${args.join(' ')}\n${stdout}\n${stderr}`).toBe(0);
  expect(stderr).not.toContain('EBADENGINE');
  return stdout;
}

// A repo of the working tree as it is, so that uncommitted changes are tested too.
beforeAll(async () => {
  clone = createWorkspace();
  const listing = ['ls-files', '-z', '--cached', '--others', '--exclude-standard'];
  const files = execFileSync('git', listing, { cwd: projectRoot }).toString().split('\0');
  for (const file of files.filter((file) => file && existsSync(join(projectRoot, file)))) {
    cpSync(join(projectRoot, file), clone.path(file));
  }
  clone.commit();
  cpSync(join(projectRoot, 'node_modules'), clone.path('node_modules'), {
    recursive: true,
    verbatimSymlinks: true,
  });
  const output = await run(clone, 'npm', ['pack', '--silent']);
  tarball = clone.path(output.trim().split('\n').at(-1));
  return () => clone.remove();
});

function shopWith(files) {
  const shop = workspace({ ...shopFiles(), ...files });
  shop.commit();
  return shop;
}

test('publint finds nothing', async () => {
  const { buffer } = new Uint8Array(readFileSync(tarball));
  expect((await publint({ pack: { tarball: buffer }, strict: true })).messages).toEqual([]);
});

test('the CLI and the remark plugin work without Docusaurus or React', async () => {
  const shop = shopWith({
    'package.json': '{"private": true}',
    'render.mjs': `import { readFileSync } from 'node:fs';
import ledgerlight from '${NAME}/remark';
import stringify from 'rehype-stringify';
import parse from 'remark-parse';
import rehype from 'remark-rehype';
import { unified } from 'unified';

const reports = { unit: 'reports/unit.json', integration: 'reports/integration.json' };
const path = 'site/docs/ledger.md';
const processor = unified().use(parse).use(ledgerlight, { reports }).use(rehype).use(stringify);
console.log(String(await processor.process({ path, value: readFileSync(path) })));\n`,
  });
  const pipeline = ['unified', 'remark-parse', 'remark-rehype', 'rehype-stringify'];
  await run(shop, 'npm', [...INSTALL, tarball, ...pipeline]);
  for (const absent of ['react', '@docusaurus']) {
    expect(existsSync(shop.path(`node_modules/${absent}`)), absent).toBe(false);
  }

  const flags = REPORTS.flatMap((report) => ['--report', report]);
  const output = await run(shop, 'npx', ['ledgerlight', 'verify', 'site/docs/ledger.md', ...flags]);
  expect(output).toContain('2 losses: 2 lit');
  expect(verdictsIn(await run(shop, 'node', ['render.mjs']))).toEqual({ L1: 'LIT', L8: 'LIT' });
  expect(JSON.parse(shop.read(`node_modules/${NAME}/dist/schema.json`))).toHaveProperty('$schema');
});

test('it builds a fresh site, installed from the tarball and from a git URL', async () => {
  const { devDependencies } = JSON.parse(clone.read('package.json'));
  const needed = ['@docusaurus/core', '@docusaurus/preset-classic', '@docusaurus/faster'];
  const dependencies = Object.fromEntries(
    [...needed, 'react', 'react-dom'].map((name) => [name, devDependencies[name]]),
  );
  const shop = shopWith({
    'site/package.json': JSON.stringify({ private: true, dependencies }),
    'site/src/pages/index.md': '# Home\n',
    'site/docusaurus.config.js': `export default {
  title: 'Shop', url: 'https://shop.example', baseUrl: '/',
  future: { v4: true, faster: true },
  presets: [['classic', { blog: false }]],
  plugins: [['${NAME}', { reports: ${JSON.stringify(SHOP_REPORTS)} }]],
};\n`,
  });
  const inSite = (command, args) =>
    run(shop, command, args, { cwd: 'site', env: { NO_UPDATE_NOTIFIER: '1' } });

  for (const source of [tarball, `git+${pathToFileURL(clone.root)}`]) {
    shop.remove('site/build');
    shop.remove(`site/node_modules/${NAME}`);
    await inSite('npm', [...INSTALL, source]);
    await inSite('npx', ['docusaurus', 'build']);
    const html = shop.read('site/build/docs/ledger/index.html');
    expect(verdictsIn(html), source).toEqual({ L1: 'LIT', L8: 'LIT' });
  }

  const eject = ['Ledgerlight/Panel', '--eject', '--typescript'];
  await inSite('npx', ['docusaurus', 'swizzle', NAME, ...eject]);
  expect(shop.read('site/src/theme/Ledgerlight/Panel.tsx')).toContain('data-verdict');
});
