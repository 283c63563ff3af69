import { execFileSync } from 'node:child_process';
import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { ENV } from '../measure.mjs';
import { scratchFolder, writeFiles } from '../scratch.mjs';
import { codeOf } from './code.mjs';
import { planProject, times } from './plan.mjs';

/** In seconds. Everything was committed well before any report is written. */
const COMMITTED_AT = Date.UTC(2024, 0, 1) / 1000;
const AUTHOR = { name: 'Benchmark', email: 'benchmark@example.invalid' };

const projects = new Map();

/** Shared by every suite that asks for this shape, so they must leave it as they found it. */
export function projectOf(shape) {
  const key = JSON.stringify(shape);
  if (!projects.has(key)) projects.set(key, createProject(shape));
  return projects.get(key);
}

/** A new git repository with code, tests and ledgers. */
export function createProject({ ledgers = 1, commits, ...size }) {
  const root = scratchFolder();
  const git = (args, input) => {
    const date = `${COMMITTED_AT} +0000`;
    const env = { ...ENV, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    return execFileSync('git', args, { cwd: root, env, input, maxBuffer: Infinity })
      .toString()
      .trim();
  };
  git(['init', '--quiet', '--initial-branch=main']);
  const settings = { 'user.name': AUTHOR.name, 'user.email': AUTHOR.email, 'gc.auto': '0' };
  for (const setting of Object.entries(settings)) git(['config', ...setting]);
  git(['fast-import', '--quiet'], historyOf(commits ?? 5 * size.losses));

  const plan = planProject(size);
  const hashes = git(['rev-list', 'HEAD']).split('\n');
  const losses = plan.losses.map((loss, index) => ({
    ...loss,
    commit: hashes[Math.ceil(((index + 1) * hashes.length) / size.losses) - 1].slice(0, 12),
  }));
  const share = size.losses / ledgers;
  const ledgerFiles = times(ledgers, (index) => [
    `docs/ledger${index || ''}.md`,
    ledgerOf(losses.slice(index * share, (index + 1) * share)),
  ]);

  const files = {
    '.gitignore': '/node_modules\n/reports\n/sites\n',
    ...codeOf(plan),
    ...Object.fromEntries(ledgerFiles),
  };
  writeFiles(root, files);
  // Git reads a file again and again while it is as new as the index.
  for (const name of Object.keys(files)) utimesSync(join(root, name), COMMITTED_AT, COMMITTED_AT);
  git(['add', '--all']);
  git(['commit', '--quiet', '--no-gpg-sign', '--no-verify', '--message', 'Add the shop']);
  return {
    root,
    git,
    plan,
    ledgers: ledgerFiles.map(([path]) => path),
    head: git(['rev-parse', 'HEAD']),
  };
}

function historyOf(commits) {
  const data = (text) => `data ${text.length}\n${text}\n`;
  const commit = (index) =>
    [
      'commit refs/heads/main\n',
      `committer ${AUTHOR.name} <${AUTHOR.email}> ${COMMITTED_AT - 600 * (commits - index)} +0000\n`,
      data(`Release ${index}`),
      `M 644 inline VERSION\n${data(`${index}`)}`,
    ].join('');
  return times(commits, commit).join('');
}

function ledgerOf(losses) {
  const fence = (tag, body) => `\`\`\`${tag}\n${body}\n\`\`\``;
  const light = ({ id, tests, commit }) => {
    const [{ symbol, source }] = tests;
    const claims = [
      ...tests.map(({ path }) => `  - test: ${path}\n    project: unit`),
      `  - symbol: ${symbol}\n    file: ${source}`,
      `  - commit: ${commit}`,
    ];
    return [
      `**${id}** Every entry goes through \`${symbol}\`, which remembers what it has settled. The tests replay each entry, as the gateway does after a timeout.`,
      fence('ledgerlight', `loss: ${id}\ncovers:\n${claims.join('\n')}`),
    ];
  };
  return [
    '# What must never happen',
    fence('ledgerlight-config', 'repo: ..'),
    '## Loss list',
    losses.map(({ id, title }) => `- **${id}** ${title}`).join('\n'),
    '## Lights',
    ...losses.flatMap(light),
    '',
  ].join('\n\n');
}
