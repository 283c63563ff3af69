import { spawnSync } from 'node:child_process';
import { existsSync, renameSync } from 'node:fs';
import { load as parse } from 'js-yaml';
import { expect, test } from 'vitest';
import { stockSite, vitestProject } from '../support/new-user.js';
import { projectRoot, workspace } from '../support/workspace.js';

const WORKFLOW = '.github/workflows/ledgerlight.yml';
const hasActionlint = spawnSync('actionlint', ['-version']).status === 0;

const jobsOf = (space) => parse(space.read(WORKFLOW)).jobs;
const commandsOf = ({ steps }) =>
  steps.filter(({ run }) => run).map((step) => [step['working-directory'] ?? '.', step.run]);

async function initialised(files, args = []) {
  const space = workspace(files);
  space.commit();
  const run = await space.cli(['init', ...args]);
  expect(run).toMatchObject({ code: 0, stderr: '' });
  return { space, stdout: run.stdout };
}

test('a stock site gets a lit ledger, a workflow, its plugin entry and a warning', async () => {
  const space = workspace(stockSite('.'));
  const { stdout } = await space.cli(['init']);
  expect(stdout).toContain(`Created docs/loss-ledger.md\nCreated ${WORKFLOW}\n`);
  expect(stdout).toContain("plugins: ['docusaurus-plugin-ledgerlight'],");
  expect(stdout).toContain('usually public');
  const { code, result } = await space.verify(['docs/loss-ledger.md']);
  expect([code, result.summary]).toEqual([0, { total: 1, lit: 1, dark: 0, unclaimed: 0 }]);
});

test('a project with no guard to cite gets no lit loss', async () => {
  const config = "export default {\n  // onBrokenLinks: 'throw',\n  onBrokenLinks: 'warn',\n};";
  const { space } = await initialised({ ...stockSite('.'), 'docusaurus.config.js': config });
  const { code, result } = await space.verify(['docs/loss-ledger.md']);
  expect([code, result.summary]).toEqual([1, { total: 1, lit: 0, dark: 0, unclaimed: 1 }]);
});

test("the workflow's own commands light the starter ledger, and a failing test darkens it", async () => {
  const space = vitestProject();
  await space.cli(['init']);
  space.commit();
  const [, [, runTests], [, judge]] = commandsOf(jobsOf(space).verify);
  const sh = (command) => space.exec('sh', ['-c', command]);

  expect(await sh(judge)).toMatchObject({ code: 2, stdout: expect.stringContaining('NO-REPORT') });
  await sh(runTests);
  expect(await sh(judge)).toMatchObject({ code: 0, stdout: expect.stringContaining('1 lit') });
  expect(space.read('docs/loss-ledger.md')).toContain('test: test/guard.test.js');
  expect(space.git(['status', '--porcelain'])).toBe('');

  space.breakTheGuard();
  await sh(runTests);
  expect(await sh(judge)).toMatchObject({ code: 1, stdout: expect.stringContaining('FAILED') });
});

test('a site in a folder is found from anywhere, with each package manager', async () => {
  const space = workspace({
    ...stockSite("team's site"),
    "team's site/yarn.lock": '',
    'package.json': '{"scripts": {"test": "node --test"}}',
    'pnpm-lock.yaml': '',
    'lib/a.js': '',
  });
  space.commit();
  const { stdout } = await space.cli(['init'], { cwd: 'lib' });
  expect(stdout).toContain("{reports: {unit: '../reports/unit'}}");
  expect(space.read("team's site/docs/loss-ledger.md")).toContain('repo: ../..\n');
  expect(commandsOf(jobsOf(space).build).slice(0, 5)).toEqual([
    ['.', 'corepack enable'],
    ['.', 'pnpm i --frozen-lockfile'],
    ["team's site", 'yarn install --frozen-lockfile'],
    [
      '.',
      `"team's site/node_modules/.bin/ledgerlight" run tests --out reports/unit/light.json -- pnpm run test`,
    ],
    ["team's site", 'yarn run build'],
  ]);
});

test("a workspace's site is installed with the workspace", async () => {
  const { space } = await initialised({
    ...stockSite('site'),
    'package.json': '{"workspaces": ["site"]}',
    'package-lock.json': '{}',
  });
  expect(commandsOf(jobsOf(space).build).slice(0, 2)).toEqual([
    ['.', 'npm ci'],
    ['site', 'npm run build'],
  ]);
});

test('the workflow deploys a finished site from the default branch, dark or not', async () => {
  const space = workspace(stockSite('site'));
  space.commit();
  space.git(['branch', '--move', 'trunk']);
  await space.cli(['init']);
  const { on, jobs } = parse(space.read(WORKFLOW));
  const step = (id) => jobs.build.steps.find((candidate) => candidate.id === id);

  expect(on).toMatchObject({ pull_request: null, push: { branches: ['trunk'] }, schedule: [{}] });
  expect(step('site').env.LEDGERLIGHT_ON_DARK).toContain("heads/trunk' && 'publish' || 'throw'");
  expect(step('upload').if).toMatch(/!cancelled\(\) && .*trunk' && steps.site.outputs.finished/);
  expect(step('upload').with.path).toBe('site/build');
  expect(jobs.deploy.if).toContain('!cancelled() && needs.build.outputs.uploaded');
  expect(space.read(WORKFLOW)).not.toContain('continue-on-error');
});

test.runIf(hasActionlint)('the generated workflows and our own pass actionlint', async () => {
  const tested = { 'package.json': '{"devDependencies": {"jest": "*"}}', '.nvmrc': '22' };
  const layouts = [stockSite('.'), { ...stockSite("team's site"), ...tested }, tested];
  const spaces = await Promise.all(layouts.map(async (files) => (await initialised(files)).space));
  const ours = ['ci', 'site', 'prove'].map((name) => `${projectRoot}.github/workflows/${name}.yml`);
  const paths = [...spaces.map((space) => space.path(WORKFLOW)), ...ours];
  expect(await spaces[0].exec('actionlint', paths)).toEqual({ code: 0, stdout: '', stderr: '' });
});

test('nothing is overwritten', async () => {
  const mine = { 'docs/loss-ledger.md': 'Mine.', [WORKFLOW]: 'name: Mine' };
  const { space, stdout } = await initialised({ ...stockSite('.'), ...mine });
  expect(stdout).toContain(`Kept docs/loss-ledger.md\nKept ${WORKFLOW}\n`);
  expect(space.git(['status', '--porcelain'])).toBe('');
});

test('a second run changes nothing, though the ledger was renamed', async () => {
  const flags = ['--pre-push', '--stop-hook'];
  const files = { 'package.json': '{"scripts": {"test": "true"}}', '.gitignore': 'dist' };
  const { space } = await initialised({ ...stockSite('site'), ...files }, flags);
  expect(space.read('.gitignore')).toBe('dist\n/reports/unit/\n');
  renameSync(space.path('site/docs/loss-ledger.md'), space.path('site/docs/risks.md'));
  space.commit();
  expect((await space.cli(['init', ...flags])).stdout).not.toMatch(/Created|Added|already/);
  expect(space.git(['status', '--porcelain'])).toBe('');
});

test('one of several sites must be chosen', async () => {
  const space = workspace({ ...stockSite('a'), ...stockSite('b') });
  expect(await space.cli(['init'])).toMatchObject({
    code: 2,
    stderr: 'There are several Docusaurus sites (a, b). Choose one with --site.\n',
  });
  expect((await space.cli(['init', '--site', 'b/'])).stdout).toContain('b/docs/loss-ledger.md');
});

test.each([
  [{ 'package.json': '{"scripts": ' }, [], 'package.json: Invalid JSON'],
  [{}, ['--site', 'web'], 'web holds no Docusaurus config.'],
  [{}, ['--pre-push'], '--pre-push needs a git repository'],
  [{ '.claude/settings.json': '{"hooks": 1}' }, ['--stop-hook'], 'not a valid settings file'],
])('a refusal names its cause and writes nothing: %j %j', async (files, args, cause) => {
  const space = workspace(files);
  const { code, stderr } = await space.cli(['init', ...args]);
  expect([code, stderr]).toEqual([2, expect.stringContaining(cause)]);
  expect(existsSync(space.path('docs'))).toBe(false);
});
