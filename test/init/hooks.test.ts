import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { vitestProject } from '../support/new-user.js';
import { workspace } from '../support/workspace.js';

const SETTINGS = '.claude/settings.json';

test('the pre-push hook lets a lit commit through and blocks a dark one', async () => {
  const [space, remote] = [vitestProject(), workspace()];
  remote.git(['init', '--quiet', '--bare']);
  await space.cli(['init', '--pre-push']);
  const push = async () => (await space.exec('git', ['push', remote.root, 'main'])).code;

  const lit = space.commit();
  expect(await push()).toBe(0);
  space.breakTheGuard();
  space.commit();
  expect(await push()).toBe(1);
  expect(remote.git(['rev-parse', 'main'])).toBe(lit);
});

test('a pre-push hook that exists is kept, and the line to add is printed', async () => {
  const space = workspace({ 'hooks/pre-push': 'mine' });
  space.commit();
  space.git(['config', 'core.hooksPath', 'hooks']);
  const { stdout } = await space.cli(['init', '--pre-push']);
  expect(stdout).toContain('sh .ledgerlight/check.sh || exit');
  expect(space.read('hooks/pre-push')).toBe('mine');
});

test('no hook is put in a folder that other repositories share', async () => {
  const [space, shared] = [workspace(), workspace()];
  space.commit();
  space.git(['config', 'core.hooksPath', shared.root]);
  expect((await space.cli(['init', '--pre-push'])).stderr).toContain('core.hooksPath leads out');
  expect(readdirSync(shared.root)).toEqual([]);
});

test('the stop hook joins the settings that are there', async () => {
  const mine = { model: 'mine', hooks: { PreToolUse: [], Stop: [{ hooks: [] }] } };
  const space = workspace({ [SETTINGS]: `\ufeff${JSON.stringify(mine, undefined, '\t')}` });
  await space.cli(['init', '--stop-hook']);
  const added = { hooks: [{ type: 'command', command: expect.any(String), timeout: 900 }] };
  expect(space.read(SETTINGS)).toMatch(/^{\n\t"model"/);
  expect(JSON.parse(space.read(SETTINGS))).toEqual({
    model: 'mine',
    hooks: { PreToolUse: [], Stop: [{ hooks: [] }, added] },
  });
});

test('the registered stop hook runs the tests and blocks with the dark verdict', async () => {
  const space = vitestProject();
  await space.cli(['init', '--stop-hook']);
  const { command } = JSON.parse(space.read(SETTINGS)).hooks.Stop[0].hooks[0];
  space.breakTheGuard();
  const { code, stdout } = await space.exec('sh', ['-c', command], {
    cwd: 'test',
    env: { CLAUDE_PROJECT_DIR: space.root, TMPDIR: workspace().root },
    input: JSON.stringify({ cwd: space.path('test'), session_id: 'one' }),
  });
  expect([code, JSON.parse(stdout)]).toEqual([
    0,
    { decision: 'block', reason: expect.stringMatching(/FAILED.*1 loss: 0 lit/s) },
  ]);
});

function stopHook() {
  const space = workspace();
  return async (check, input = '{"session_id": "../one"}') => {
    const env = { TMPDIR: space.root, CLAUDE_PROJECT_DIR: space.root };
    const { code, stdout } = await space.cli(['stop-hook', '--', ...check], { env, input });
    expect([code, stdout.trimEnd().split('\n').length]).toEqual([0, 1]);
    return JSON.parse(stdout);
  };
}

test('the stop hook gives up after eight rounds, per session, until the check passes', async () => {
  const stop = stopHook();
  for (let round = 1; round <= 8; round++) expect((await stop(['false'])).decision).toBe('block');
  expect(await stop(['false'])).toEqual({ systemMessage: expect.stringContaining('still dark') });
  expect((await stop(['false'], '{"session_id": "two"}')).decision).toBe('block');
  expect(await stop(['true'])).toEqual({ systemMessage: expect.stringContaining('passed') });
  expect((await stop(['false'])).reason).toContain('round 1 of 8');
});

test("the stop hook's reason ends with 60 lines of the log, and 6,000 characters at most", async () => {
  const stop = stopHook();
  const logOf = async (script) => (await stop(['sh', '-c', script])).reason.split('\n\n')[1];
  const lines = Array.from({ length: 60 }, (_, index) => 41 + index).join('\n');
  expect(await logOf('seq 100; exit 1')).toBe(lines);
  expect(await logOf('printf %020000d 7 >&2; exit 1')).toBe(`${'0'.repeat(5999)}7`);
});

test('a check that cannot start or is killed blocks, whatever the input', async () => {
  const stop = stopHook();
  expect((await stop(['./no-such-check'], 'not JSON')).reason).toContain('ENOENT');
  expect((await stop(['sh', '-c', 'kill $$'], '')).decision).toBe('block');
});
