import { posix } from 'node:path';
import { dump } from 'js-yaml';
import { type Commands, installCommand } from './commands.js';
import { type Project, packagesToInstall } from './project.js';

export const WORKFLOW_PATH = '.github/workflows/ledgerlight.yml';

/** What a runner needs before it has a package manager other than npm. */
const MANAGER_SETUP: Record<string, string> = {
  pnpm: 'corepack enable',
  yarn: 'corepack enable',
  bun: 'npm install --global bun',
};

export function workflow(project: Project, commands: Commands): string {
  const { site, branch } = project;
  const jobs =
    site && commands.build
      ? siteJobs(project, setUpAndTest(project, commands), site.folder, commands.build)
      : verifyJob(setUpAndTest(project, commands), commands.verify);
  return `name: Loss ledger

on:
  pull_request:
  push:
    branches:
      - ${scalar(branch)}
  # Evidence ages and acceptances run out, with or without a commit.
  schedule:
    - cron: '17 3 * * *'
  workflow_dispatch:

permissions:
  contents: read
  actions: read # for github: sources

concurrency:
  group: ledgerlight-\${{ github.ref }}
  cancel-in-progress: \${{ github.event_name == 'pull_request' }}

jobs:
${jobs}`;
}

function setUpAndTest(project: Project, { test }: Commands): string {
  const packages = packagesToInstall(project);
  const managers = new Set(
    packages.flatMap(({ agent }) => MANAGER_SETUP[agent.split(/[@-]/)[0] ?? ''] ?? []),
  );
  const versionFile = ['.nvmrc', '.node-version'].find((name) => project.repo.files.includes(name));
  return [
    `      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # commit claims need the history
          persist-credentials: false
      - uses: actions/setup-node@v7
        with:
          ${versionFile ? `node-version-file: ${versionFile}` : 'node-version: 24'}`,
    ...[...managers].map((command) => `      - run: ${command}`),
    ...packages.map((target) => `      - run: ${installCommand(target)}${runIn(target.folder)}`),
    test
      ? `      - name: Run the tests\n        run: ${scalar(test)}`
      : '      # Run your tests here, so that they write the reports that the ledger is judged on.',
  ].join('\n');
}

function verifyJob(steps: string, verify: string): string {
  return `  verify:
    runs-on: ubuntu-latest
    steps:
${steps}
      - name: Judge the ledger
        if: \${{ !cancelled() }}
        run: ${scalar(verify)}
        env:
          GITHUB_TOKEN: \${{ github.token }}
`;
}

function siteJobs({ branch }: Project, steps: string, folder: string, build: string): string {
  const isPublished = `github.ref == 'refs/heads/${branch.replaceAll("'", "''")}'`;
  return `  build:
    runs-on: ubuntu-latest
    outputs:
      uploaded: \${{ steps.upload.outcome == 'success' }}
      # A re-run keeps the artifacts of earlier attempts, so each has its own name.
      artifact: github-pages-\${{ github.run_attempt }}
    steps:
${steps}
      # A dark loss fails this step on every branch. "publish" finishes the site first.
      - name: Build the site
        id: site
        if: \${{ !cancelled() }}
        run: ${scalar(build)}${runIn(folder)}
        env:
          GITHUB_TOKEN: \${{ github.token }}
          LEDGERLIGHT_ON_DARK: \${{ ${isPublished} && 'publish' || 'throw' }}
      - name: Check that the ledger was judged
        if: \${{ steps.site.outputs.finished != 'true' }}
        run: |
          echo "::error::Add docusaurus-plugin-ledgerlight to the site's plugins."
          exit 1
      # A dark site is deployed too. Otherwise the last green one would stay up.
      - name: Upload the site
        id: upload
        if: \${{ !cancelled() && ${isPublished} && steps.site.outputs.finished == 'true' }}
        uses: actions/upload-pages-artifact@v5
        with:
          name: github-pages-\${{ github.run_attempt }}
          path: ${scalar(posix.join(folder, 'build'))}

  deploy:
    needs: build
    if: \${{ !cancelled() && needs.build.outputs.uploaded == 'true' }}
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: \${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
        with:
          artifact_name: \${{ needs.build.outputs.artifact }}
`;
}

function runIn(folder: string): string {
  return folder === '.' ? '' : `\n        working-directory: ${scalar(folder)}`;
}

function scalar(text: string): string {
  return dump(text, { lineWidth: -1 }).trimEnd();
}
