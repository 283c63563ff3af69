import { posix } from 'node:path';
import { InvalidArgumentError, Option } from 'commander';
import { InputError } from '../errors.js';
import { displayPath } from '../ledger/read.js';
import { guardsOf } from '../replay/guards.js';
import { dueTrials, type HandPlanted, prove, recordByHand } from '../replay/prove.js';
import { parseRunner, type Step } from '../replay/runner-command.js';
import {
  type LedgerLoss,
  type Shard,
  selectLosses,
  selectTrials,
  type Trial,
} from '../replay/select.js';
import type { Settings } from '../settings.js';
import { didYouMean, oneLine } from '../words.js';
import type { DefineCommand, Site } from './command.js';
import {
  duration,
  ledgersFrom,
  type Pairs,
  pairs,
  repeated,
  settingsFrom,
  takeLedgers,
} from './flags.js';
import { formatJson, formatSummary, printer } from './prove-output.js';

interface Flags extends Partial<Omit<HandPlanted, 'name'>> {
  runner?: Pairs;
  root?: Pairs;
  loss?: string[];
  due?: boolean;
  shard?: Shard;
  timeout?: number;
  copyDependencies?: boolean;
  json?: boolean;
  byHand?: string;
}

const DEFAULT_TIMEOUT = 10 * 60_000;

export const define: DefineCommand = (command, site) => {
  const byHand = new Option('--by-hand <name>', 'record a defect that you planted yourself');
  const outcome = new Option('--outcome <outcome>', 'with --by-hand: what came of it');
  takeLedgers(command, site)
    .option(
      '--runner <name=command>',
      "a project's or light's command, with {files} and {report}; repeatable",
      pairs,
    )
    .option('--root <project=dir>', "the folder that a project's report paths start from", pairs)
    .option('--loss <id>', "only this loss's breaks; repeatable", repeated)
    .option('--due', 'only breaks that are unproven, changed or over 14 days old')
    .option('--shard <i/n>', 'only the i-th of n shares of the breaks', shard)
    .option('--timeout <duration>', 'how long one run may take (default: 10m)', duration)
    .option('--copy-dependencies', 'copy installed packages too, rather than link to them')
    .option('--json', 'print the result as JSON')
    .addOption(byHand.conflicts(['runner', 'due', 'shard', 'json']))
    .addOption(outcome.choices(['caught', 'missed']))
    .option('--file <path>', 'with --by-hand: the file that you broke, relative to the repo')
    .option('--caught-by <title>', 'with --by-hand: the case or light that caught it')
    .action(async (paths: string[], flags: Flags) => {
      const losses = selectLosses(await ledgersFrom(paths, site), flags.loss);
      const isByHand = [flags.byHand, flags.outcome, flags.file, flags.caughtBy].some(Boolean);
      await (isByHand ? noteByHand(losses, flags) : replayBreaks(losses, flags, site));
    });
};

async function replayBreaks(losses: LedgerLoss[], flags: Flags, site?: Site): Promise<void> {
  const settings = settingsFrom({ runner: flags.runner }, site);
  const runners = runnersFrom(settings, selectTrials(losses));
  // Shared out first, so that shards agree even when their records differ.
  const share = selectTrials(losses, flags.shard);
  const trials = flags.due ? await dueTrials(share) : share;
  if (site) forgetDocusaurusEnvironment();

  const roots = [...settings.projects].flatMap(
    ([name, { root }]): Pairs => (root ? [[name, root]] : []),
  );
  const options = {
    runners,
    roots: new Map([...roots, ...(flags.root ?? [])]),
    timeout: flags.timeout ?? DEFAULT_TIMEOUT,
    copyDependencies: flags.copyDependencies ?? false,
  };
  const results = await prove(trials, options, printer(trials.length, flags));
  const exitCode = results.every(({ outcome }) => outcome.outcome === 'caught') ? 0 : 1;
  console.log(flags.json ? formatJson(results, exitCode) : formatSummary(results));
  process.exitCode = exitCode;
}

function runnersFrom({ runners }: Settings, trials: Trial[]): Map<string, Step[]> {
  const names = [...new Set(trials.flatMap(({ loss }) => guardsOf(loss).map(({ name }) => name)))];
  const [first] = names;
  if (first && !names.some((name) => runners.has(name))) {
    const example = `--runner '${first}=npx vitest run {files} --reporter=json --outputFile={report}'`;
    const given = [...runners.keys()];
    const slip = given.map((name) => didYouMean(name, names)).find(Boolean) ?? '';
    throw new InputError(
      oneLine(`No runner is named "${names.join('" or "')}".${slip} Give one such as ${example}`),
    );
  }
  return new Map([...runners].map(([name, command]) => [name, parseRunner(name, command)]));
}

async function noteByHand(losses: LedgerLoss[], flags: Flags): Promise<void> {
  const { outcome, caughtBy } = flags;
  const name = flags.byHand?.trim();
  const [place] = losses;
  if (!name || !outcome || !place || losses.length > 1) {
    throw new InputError(
      'A defect planted by hand needs --by-hand <name>, --outcome, and one --loss of one ledger.',
    );
  }
  const file = flags.file && posix.normalize(flags.file.replaceAll('\\', '/'));
  const record = await recordByHand(place, { name, outcome, file, caughtBy });
  console.log(oneLine(`Recorded ${place.loss.id} as ${outcome}. Commit ${displayPath(record)}`));
}

/** Docusaurus sets these for itself, and a test runner would then not set them to `test`. */
function forgetDocusaurusEnvironment(): void {
  for (const name of ['NODE_ENV', 'BABEL_ENV']) {
    if (process.env[name] === 'development') delete process.env[name];
  }
}

function shard(text: string): Shard {
  const [, index = 0, count = 0] = /^(\d{1,6})\/(\d{1,6})$/.exec(text)?.map(Number) ?? [];
  if (index < 1 || index > count) throw new InvalidArgumentError('Give a share such as 1/4.');
  return { index, count };
}
