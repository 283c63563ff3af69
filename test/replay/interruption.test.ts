import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync } from 'node:fs';
import { basename } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { cliPath, userEnv, workspace } from '../support/workspace.js';
import { CHECK, dayEarly, lightClaim, shop, snapshotOf } from './shop.js';

/** Once broken, it starts a server in a group of its own, notes both processes, and hangs. */
const HANGS = `import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
export const broken = false;
if (broken) {
  const wait = 'setTimeout(() => {}, 100_000)';
  const server = spawn(process.execPath, ['-e', wait], { detached: true, stdio: 'ignore' });
  writeFileSync(process.env.PIDS, JSON.stringify([process.pid, server.pid]));
}`;
const hang = { name: 'hangs', file: 'hangs.js', replace: '= false', with: '= true' };
const RUNNER = `${CHECK} && node hangs.js`;
const PATIENCE = { timeout: 60_000 };

/** A killed process stays a zombie where nothing reaps orphans, as in many containers. */
const isRunning = (pid) => /^\s*[^\sZ]/.test(spawnSync('ps', ['-o', 'stat=', '-p', pid]).stdout);

function setUp() {
  const space = shop(
    { L1: { covers: [lightClaim], breaks: [dayEarly, hang] } },
    { 'hangs.js': HANGS },
  );
  const [notes, temporary] = [workspace(), workspace()];
  const env = { PIDS: notes.path('pids'), TMPDIR: temporary.root };
  const pids = () => JSON.parse(notes.read('pids'));
  const hanging = async () => {
    const options = { cwd: space.root, env: { ...userEnv, ...env }, stdio: 'ignore' };
    const child = spawn(
      process.execPath,
      [cliPath, 'prove', 'ledger.md', '--runner', RUNNER],
      options,
    );
    onTestFinished(() => child.kill('SIGKILL'));
    expect((await vi.waitFor(pids, PATIENCE)).map(isRunning)).toEqual([true, true]);
    return child;
  };
  const tidied = () =>
    vi.waitFor(() => {
      expect(pids().filter(isRunning)).toEqual([]);
      expect(readdirSync(temporary.root)).toEqual([]);
    }, PATIENCE);
  return { space, temporary, env, hanging, tidied };
}

describe.skipIf(process.platform === 'win32')('prove', () => {
  test('killed with a break planted leaves the tree as it was, and the next run works', async () => {
    const { space, temporary, env, hanging, tidied } = setUp();
    const before = snapshotOf(space.root);
    const child = await hanging();
    const [copy] = readdirSync(temporary.root);
    child.kill('SIGKILL');
    await once(child, 'exit');
    await tidied();
    expect(snapshotOf(space.root)).toEqual(before);

    // What a power cut would have left, beside the copy of a run that is still going.
    const living = temporary.path(copy.replace(`-${child.pid}-`, `-${process.pid}-`));
    for (const folder of [temporary.path(`${copy}/copy`), living]) {
      mkdirSync(folder, { recursive: true });
    }
    expect((await space.prove(RUNNER, ['--shard', '1/2'], { env })).results).toEqual(['caught']);
    expect(readdirSync(temporary.root)).toEqual([basename(living)]);
  });

  test('asked to stop keeps the outcomes that it has', async () => {
    const { space, hanging, tidied } = setUp();
    const child = await hanging();
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
    await tidied();
    expect(readdirSync(space.path('.ledgerlight/proofs'))).toHaveLength(1);
  });

  test('ends the whole process tree on a time-out', async () => {
    const { space, env, tidied } = setUp();
    const { outcomes } = await space.prove(RUNNER, ['--shard', '2/2', '--timeout', '3s'], { env });
    expect(outcomes[0].detail).toBe('the runner "check" timed out with the break');
    await tidied();
  });
});
