import { mkdirSync, readdirSync, readFileSync, readlinkSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ledgerOf } from '../support/ledger.js';
import { projectRoot, workspace } from '../support/workspace.js';

export const VITEST = 'unit=vitest run {files} --reporter=json --outputFile={report}';

export const COOLDOWN = `export const COOLDOWN = 14;
export const NOTICE = 'Not yet';

export function inCooldown(days) {
  return days < COOLDOWN;
}
`;

export const COOLDOWN_TEST = `import { expect, test } from 'vitest';
import { inCooldown } from '../lib/cooldown.js';

test('holds on the boundary day', () => {
  expect(inCooldown(13)).toBe(true);
});

test('ends after it', () => {
  expect(inCooldown(14)).toBe(false);
});
`;

export const testClaim = { test: 'test/cooldown.test.js', project: 'unit' };
export const lightClaim = { light: 'check', project: 'lights' };

export const dayEarly = {
  name: 'ends a day early',
  file: 'lib/cooldown.js',
  replace: 'days < COOLDOWN',
  with: 'days < COOLDOWN - 1',
};
export const reworded = { ...dayEarly, name: 'reworded', replace: 'Not yet', with: 'Wait' };

/** A light that is dark when the cooldown is wrong on its last day. It is quicker than Vitest. */
export const CHECK = 'check=node check.js';
const CHECK_SOURCE = `import { inCooldown } from './lib/cooldown.js';
if (!inCooldown(13)) throw new Error('charged too soon');
`;

/** A committed project with this ledger, and with Vitest and TypeScript installed. */
export function shop(losses, files = {}) {
  const space = workspace({
    '.gitignore': 'node_modules/\ndist/\n',
    'package.json': '{"type":"module"}',
    'ledger.md': ledgerOf(losses),
    'lib/cooldown.js': COOLDOWN,
    'test/cooldown.test.js': COOLDOWN_TEST,
    'check.js': CHECK_SOURCE,
    ...files,
  });
  mkdirSync(space.path('node_modules'), { recursive: true });
  for (const name of ['.bin', 'vitest', 'typescript']) {
    const installed = join(projectRoot, 'node_modules', name);
    symlinkSync(installed, space.path(`node_modules/${name}`), 'junction');
  }
  space.commit();

  /** `prove --json`, with each outcome as `caught`, `missed` or its reason for being neither. */
  const prove = async (runners, flags = [], options = {}) => {
    const given = [runners].flat().flatMap((runner) => ['--runner', runner]);
    const run = await space.cli(['prove', 'ledger.md', ...given, ...flags, '--json'], options);
    if (!run.stdout) throw new Error(run.stderr);
    const { outcomes } = JSON.parse(run.stdout);
    return { ...run, outcomes, results: outcomes.map(({ outcome, reason }) => reason ?? outcome) };
  };
  return { ...space, prove };
}

/** Every path under a folder, `.git` included, with its bytes or its link's target. */
export function snapshotOf(folder, prefix = '') {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const [path, name] = [join(folder, entry.name), prefix + entry.name];
    if (entry.isDirectory()) return [name, ...snapshotOf(path, `${name}/`)];
    return `${name} ${entry.isSymbolicLink() ? readlinkSync(path) : readFileSync(path, 'base64')}`;
  });
}
