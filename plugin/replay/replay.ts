import { digestsOfBreak } from '../proof/digests.js';
import type { Digests } from '../proof/types.js';
import type { Repo } from '../repo/repo.js';
import { editFor } from './edit.js';
import { type Guard, guardsOf, keyOf } from './guards.js';
import { type Observation, observe } from './observe.js';
import { inconclusive, MISSED, type Outcome } from './outcomes.js';
import { execute } from './runner.js';
import type { Step } from './runner-command.js';
import { faultOfBaseline, score } from './score.js';
import { type Scratch, withScratch } from './scratch/scratch.js';
import type { Trial } from './select.js';

export interface ReplayOptions {
  runners: Map<string, Step[]>;
  /** By project: the folder that its report's relative paths start from. */
  roots: Map<string, string>;
  /** For each run of a runner, in milliseconds. */
  timeout: number;
  copyDependencies: boolean;
}

export interface ReplayListener {
  warn(warning: string): void;
  running(trial: Trial, runner: string, isBaseline: boolean): void;
  settled(trial: Trial, outcome: Outcome, digests: Digests): void;
}

/** Plants each break in turn, in one scratch copy of the repo. */
export async function replay(
  repo: Repo,
  trials: Trial[],
  options: ReplayOptions,
  listener: ReplayListener,
): Promise<void> {
  await withScratch(repo, options, async (scratch) => {
    for (const warning of scratch.warnings) listener.warn(warning);
    // Of the copy, before anything runs: the user may go on editing the original.
    const jobs = trials.map((trial) => ({
      trial,
      digests: digestsOfBreak(scratch.repo, trial.loss, trial.defect),
    }));
    const attempt = attempter(scratch, trials, options, listener);
    for (const { trial, digests } of jobs) listener.settled(trial, await attempt(trial), digests);
  });
}

function attempter(
  scratch: Scratch,
  trials: Trial[],
  options: ReplayOptions,
  listener: ReplayListener,
): (trial: Trial) => Promise<Outcome> {
  const allGuards = [...new Set(trials.map(({ loss }) => loss))].flatMap(guardsOf);
  const baselines = new Map<string, Observation>();

  async function run(guard: Guard): Promise<Observation> {
    const steps = options.runners.get(guard.name) ?? [];
    const execution = await execute(steps, guard.files, scratch, options.timeout);
    const observation = await observe(
      execution,
      guard,
      scratch.repo,
      options.roots.get(guard.name),
    );
    scratch.files.reset();
    return observation;
  }

  async function baselineOf(guard: Guard, trial: Trial): Promise<Observation> {
    const key = keyOf(guard);
    let baseline = baselines.get(key);
    if (!baseline) {
      listener.running(trial, guard.name, true);
      const sharers = allGuards.filter((other) => keyOf(other) === key);
      baseline = await run({ ...guard, claims: sharers.flatMap(({ claims }) => claims) });
      baselines.set(key, baseline);
    }
    return baseline;
  }

  return async (trial) => {
    const edit = editFor(trial.defect, scratch.repo);
    if ('outcome' in edit) return edit;
    const guards = guardsOf(trial.loss);
    if (guards.length === 0) return inconclusive('no-runner', 'the loss cites no test or light');

    const runnable = guards.filter(({ name }) => options.runners.has(name));
    for (const guard of runnable) {
      const fault = faultOfBaseline(guard, await baselineOf(guard, trial));
      if (fault) return fault;
    }

    let doubt: Outcome | undefined;
    for (const guard of runnable) {
      const baseline = await baselineOf(guard, trial);
      listener.running(trial, guard.name, false);
      scratch.files.overwrite(edit.path, edit.broken);
      const outcome = score(guard, baseline, await run(guard), trial.defect.expect);
      if (outcome.outcome === 'caught') return outcome;
      if (outcome.outcome === 'inconclusive') doubt ??= outcome;
    }
    // It is only a miss once every guard has had its chance.
    const idle = guards.find((guard) => !runnable.includes(guard));
    return doubt ?? (idle ? inconclusive('no-runner', `"${idle.name}" has no runner`) : MISSED);
  };
}
