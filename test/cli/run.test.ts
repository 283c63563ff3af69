import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { describe, expect, test } from 'vitest';
import { judgeAll } from '../support/evidence.js';
import { testSource, vitestReport } from '../support/reports.js';
import { cliPath, userEnv, workspace } from '../support/workspace.js';

const node = (script) => ['--', process.execPath, '-e', script];
const RUN = ['run', 'unit', '--out', 'out/light.json'];

function shop() {
  const repo = workspace({
    'a.test.ts': testSource('a'),
    'b.test.ts': testSource('b'),
    '.gitignore': 'out',
  });
  const judged = async (claim) =>
    (await judgeAll(repo.root, ['out'], [claim], { freshness: true }))[0];
  return {
    ...repo,
    head: repo.commit(),
    judged,
    light: () => JSON.parse(repo.read('out/light.json')),
  };
}

test('input, output and success pass through, and the light is lit for this commit', async () => {
  const { cli, light, head, judged } = shop();
  const script = node('process.stdin.pipe(process.stdout); console.error("note")');
  expect(await cli([...RUN, ...script], { input: 'in' })).toEqual({
    code: 0,
    stdout: 'in',
    stderr: 'note\n',
  });
  expect(light()).toMatchObject({ name: 'unit', light: 'lit', bit: 0, exitCode: 0, commit: head });
  expect((await judged({ light: 'unit' })).verdict).toBe('LIT');
});

test.each([
  [node('process.exit(7) // hunter2'), 7],
  [['--', 'no-such-program'], 127],
])('%j exits %d and leaves a dark light', async (command, code) => {
  const { cli, light, read } = shop();
  expect((await cli([...RUN, ...command])).code).toBe(code);
  expect(light()).toMatchObject({ light: 'dark', bit: 1, exitCode: code });
  expect(read('out/light.json')).not.toContain('hunter2');
});

test('a modified tracked file, or --no-commit, ties it to no commit', async () => {
  const { cli, light, write } = shop();
  await cli([...RUN, '--no-commit', ...node('')]);
  expect(light().commit).toBeNull();
  write({ 'a.test.ts': '' });
  await cli([...RUN, ...node('')]);
  expect(light().commit).toBeNull();
});

test.each([
  [['run', 'a b', '--out', 'x'], 'cannot name a light'],
  [[...RUN, '--report', './out/light.json'], 'would overwrite'],
])('%j is refused before the command runs', async (args, cause) => {
  const run = await shop().cli([...args, ...node('console.log(1)')]);
  expect(run).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

describe.skipIf(process.platform === 'win32')(
  'when killed, it leaves a dark light over a lit one',
  () => {
    test.each([
      ['SIGTERM', '', [null, 'SIGTERM']],
      ['SIGKILL', '', [null, 'SIGKILL']],
      ['SIGINT', 'process.on("SIGINT", () => process.exit(0));', [0, null]],
    ])('by %s', async (signal, trap, ending) => {
      const { cli, root, judged } = shop();
      await cli([...RUN, ...node('')]);
      const script = node(`${trap} console.log("ready"); process.stdin.resume()`);
      const child = spawn(process.execPath, [cliPath, ...RUN, ...script], {
        cwd: root,
        env: userEnv,
      });
      await once(child.stdout, 'data');
      child.kill(signal);
      expect(await once(child, 'exit')).toEqual(ending);
      child.stdin.end();
      expect((await judged({ light: 'unit' })).verdict).toBe('FAILED');
    });
  },
);

describe('--report', () => {
  const report = (b) =>
    vitestReport({ 'a.test.ts': { a: 'passed' }, 'b.test.ts': { b } }, { startTime: 1e12 });
  const writes = (text, code = 0) =>
    node(`fs.writeFileSync("out/r.json", ${JSON.stringify(text)}); process.exit(${code})`);
  const A = { test: 'a.test.ts' };

  test.each(['out/r.json', 'out', 'out/r*.json'])(
    '%s ties the report to its commit',
    async (path) => {
      const { cli, judged, commit, head } = shop();
      await cli([...RUN, '--report', path, ...writes(report('passed'))]);
      expect(await judged(A)).toMatchObject({ verdict: 'LIT', run: { commit: head } });
      commit();
      expect((await judged(A)).verdict).toBe('STALE');
    },
  );

  test.each(['out/r.json', 'out'])(
    'a report left in %s by an earlier run is no report',
    async (path) => {
      const { cli, judged, write } = shop();
      write({ 'out/r.json': report('passed') });
      expect((await cli([...RUN, '--report', path, ...node('')])).stderr).toContain(
        'did not write out/r.json',
      );
      expect((await judged(A)).verdict).toBe('NO-REPORT');
    },
  );

  test('a report that was replaced afterwards is no report', async () => {
    const { cli, judged, write } = shop();
    await cli([...RUN, '--report', 'out/r.json', ...writes(report('failed'), 1)]);
    write({ 'out/r.json': report('passed') });
    expect((await judged(A)).verdict).toBe('NO-REPORT');
  });

  test.each([
    ['passed', 'FAILED'],
    ['failed', 'LIT'],
  ])('after exit 1 with another case %s, a passing file is %s', async (other, verdict) => {
    const { cli, judged } = shop();
    await cli([...RUN, '--report', 'out/r.json', ...writes(report(other), 1)]);
    expect((await judged(A)).verdict).toBe(verdict);
  });
});
