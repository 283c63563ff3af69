import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ledgerOf } from '../support/ledger.js';
import { answer, cutOffMidway } from '../support/loopback.js';
import { gitHubProject } from '../support/remote.js';
import { testSource, vitestReport } from '../support/reports.js';
import { projectRoot, workspace } from '../support/workspace.js';

const FAULTS = {
  'HTTP 401': answer(401),
  'HTTP 403': answer(403),
  'HTTP 404': answer(404),
  expired: answer(410),
  'HTTP 503': answer(503),
  'cut off': cutOffMidway,
};

test('sources that fail still give a finished, dark site under "publish"', async () => {
  // L1's artifact is sound, and each later loss's meets one of the faults.
  const causes = Object.keys(FAULTS);
  const ids = ['L1', ...causes.map((_, index) => `L${index + 2}`)];
  const reports = Object.fromEntries(ids.map((id) => [id, `github:ci.yml/${id}`]));
  const config = {
    title: 'Shop',
    url: 'https://shop.example',
    baseUrl: '/',
    onBrokenLinks: 'ignore',
    future: { v4: true, faster: true },
    i18n: { defaultLocale: 'en', locales: ['en', 'fr'] },
    presets: [['classic', { blog: false }]],
    plugins: [[join(projectRoot, 'dist/index.cjs'), { reports }]],
  };
  const losses = Object.fromEntries(ids.map((id) => [id, [{ test: 'a.test.ts', project: id }]]));
  const { github, space, head } = await gitHubProject({
    '.gitignore': 'node_modules\n',
    'a.test.ts': testSource('guards'),
    'site/package.json': '{}',
    'site/docusaurus.config.js': `export default ${JSON.stringify(config)};`,
    'site/docs/ledger.md': ledgerOf(losses, { repo: '../..' }),
  });
  symlinkSync(join(projectRoot, 'node_modules'), space.path('node_modules'), 'junction');

  const run = github.addRun({ head_sha: head });
  const [sound, ...faulty] = ids.map((id) => {
    const report = vitestReport({ 'a.test.ts': { guards: 'passed' } });
    return github.addArtifact(run, id, report, { digest: null });
  });
  for (const [index, respond] of Object.values(FAULTS).entries()) {
    github.fail(new RegExp(`/${faulty[index].id}/zip`), respond);
  }

  const runner = workspace();
  const docusaurus = join(projectRoot, 'node_modules/@docusaurus/core/bin/docusaurus.mjs');
  const { code, stderr } = await space.exec(process.execPath, [docusaurus, 'build'], {
    cwd: 'site',
    env: {
      ...github.env,
      NO_UPDATE_NOTIFIER: '1',
      LEDGERLIGHT_ON_DARK: 'publish',
      GITHUB_ACTIONS: 'true',
      GITHUB_SERVER_URL: 'https://github.example',
      GITHUB_WORKSPACE: space.root,
      GITHUB_OUTPUT: runner.path('output'),
    },
  });
  expect(code, stderr).toBe(1);
  expect(runner.read('output')).toBe('finished=true\n');
  expect(stderr.match(/^::error file=site\/docs\/ledger.md,/gm)).toHaveLength(causes.length);

  const built = (path) => space.read(`site/build/${path}`);
  expect(ids.map((id) => JSON.parse(built(`fr/losses/ledger/${id}.json`)).headline)).toEqual([
    '',
    ...causes.map((cause) => expect.stringMatching(`^NO-REPORT: .*${cause}`)),
  ]);
  expect(built('docs/ledger/index.html')).toContain(run.html_url);
  expect(built('docs/ledger/index.html')).toContain(`/acme/shop/blob/${head}/a.test.ts`);

  // Two locales, one download.
  expect(github.api.requests.filter(({ url }) => url.endsWith(`/${sound.id}/zip`))).toHaveLength(1);

  const secret = /secret-(github-token|signature)|127\.0\.0\.1:\d/;
  const leaks = readdirSync(space.path('site/build'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .filter(({ parentPath, name }) => secret.test(readFileSync(join(parentPath, name), 'utf8')));
  expect(leaks).toEqual([]);
});
