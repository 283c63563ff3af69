import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));

export const CLI = inProject('dist/bin.js');

/** A CI job's variables would tie verdicts to its own commit, and add to its summary. */
export const ENV = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(GITHUB_|GH_|GIT_|CI_|FORCE_COLOR$)/.test(name),
  ),
);

/** Times one Node process from start to exit. A run with the wrong exit code is no measurement. */
export async function timeNode(args, { cwd, env, node = process.execPath, exitCode = 0 } = {}) {
  const start = performance.now();
  const child = spawn(node, [`--require=${inProject('bench/peak-memory.cjs')}`, ...args], {
    cwd,
    env: { ...ENV, ...env },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
  });
  const [[code], stdout, stderr, kilobytes] = await Promise.all([
    once(child, 'close'),
    ...child.stdio.slice(1).map(text),
  ]);
  const seconds = (performance.now() - start) / 1000;
  const output = `${stdout.slice(0, 2000)}\n${stderr.slice(-2000)}`;
  assert.equal(code, exitCode, `${args.join(' ')} exited ${code}, not ${exitCode}:\n${output}`);
  return { seconds, megabytes: Number(kilobytes) / 1024, stdout };
}

export async function timeAction(action) {
  const start = performance.now();
  await action();
  return { seconds: (performance.now() - start) / 1000 };
}

/** Times `ledgerlight verify`, and checks that exactly `dark` of the project's losses are dark. */
export async function timeVerify(project, source, { dark = 0, flags = [], heap, env } = {}) {
  const { root, ledgers, plan } = project;
  const limit = heap ? [`--max-old-space-size=${heap}`] : [];
  const args = [...limit, CLI, 'verify', ...ledgers, '--report', `unit=${source}`, ...flags];
  const run = await timeNode(args, { cwd: root, env, exitCode: dark > 0 ? 1 : 0 });

  const tallies = flags.includes('--json')
    ? [JSON.parse(run.stdout).summary]
    : [...run.stdout.matchAll(/^\d+ loss\w*: (?<lit>\d+) lit, (?<dark>\d+) dark/gm)].map(
        ({ groups }) => groups,
      );
  const sum = (key) => tallies.reduce((total, tally) => total + Number(tally[key]), 0);
  assert.deepEqual(
    { lit: sum('lit'), dark: sum('dark') },
    { lit: plan.losses.length - dark, dark },
    `Wrong verdicts from ${source}:\n${run.stdout.slice(0, 2000)}`,
  );
  return run;
}

/** Runs the contenders in turn, so that a busy spell on the machine slows them all alike. */
export async function interleave(rounds, contenders) {
  const entries = Object.entries(contenders).filter(([, run]) => run);
  const samples = entries.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, [, run]] of entries.entries()) samples[index].push(await run(round));
  }
  const mediansOf = (runs) => ({
    seconds: median(runs.map(({ seconds }) => seconds)),
    megabytes: median(runs.map(({ megabytes }) => megabytes)),
  });
  return Object.fromEntries(entries.map(([name], index) => [name, mediansOf(samples[index])]));
}

function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
