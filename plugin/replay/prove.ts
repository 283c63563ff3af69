import { existsSync } from 'node:fs';
import { InputError } from '../errors.js';
import { groupBy } from '../group-by.js';
import { digestsOfGuards } from '../proof/digests.js';
import { proofsFolder } from '../proof/gather.js';
import { historiesOf } from '../proof/histories.js';
import { writeRecord } from '../proof/records.js';
import { isDue } from '../proof/status.js';
import type { ProofRecord } from '../proof/types.js';
import { lookUp } from '../repo/paths.js';
import { openRepo, type Repo } from '../repo/repo.js';
import type { Outcome } from './outcomes.js';
import { type ReplayListener, type ReplayOptions, replay } from './replay.js';
import type { LedgerLoss, Trial } from './select.js';

export interface TrialResult {
  trial: Trial;
  outcome: Outcome;
  /** The path of its record. */
  record: string;
}

export interface ProveListener extends Omit<ReplayListener, 'settled'> {
  settled(trial: Trial, outcome: Outcome): void;
}

/** A defect that someone planted, and watched, without `prove`. */
export interface HandPlanted {
  name: string;
  outcome: 'caught' | 'missed';
  file?: string;
  caughtBy?: string;
}

const INTERRUPTIONS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export async function dueTrials(trials: Trial[]): Promise<Trial[]> {
  const due: Trial[] = [];
  for (const [repo, inRepo] of await byRepo(trials)) {
    const folder = proofsFolder(repo);
    const isWanted = ({ ledger, loss, defect }: Trial): boolean =>
      isDue(historiesOf(loss, ledger, repo, folder).breaks.get(defect.name), Date.now());
    due.push(...(existsSync(folder) ? inRepo.filter(isWanted) : inRepo));
  }
  return due;
}

/**
 * Replays the breaks and records each outcome. Records are written last, so that a run that is
 * killed leaves the user's tree as it found it; one that is asked to stop keeps what it has.
 */
export async function prove(
  trials: Trial[],
  options: ReplayOptions,
  listener: ProveListener,
): Promise<TrialResult[]> {
  const unsaved: (() => TrialResult)[] = [];
  const results: TrialResult[] = [];
  const save = (): void => {
    for (const write of unsaved.splice(0)) results.push(write());
  };
  const stop = (signal: NodeJS.Signals): void => {
    save();
    // The watchdog ends the runner and removes the copy.
    process.removeAllListeners(signal).kill(process.pid, signal);
  };

  for (const signal of INTERRUPTIONS) process.on(signal, stop);
  try {
    for (const [repo, inRepo] of await byRepo(trials)) {
      await replay(repo, inRepo, options, {
        ...listener,
        settled(trial, outcome, digests) {
          const { name, file } = trial.defect;
          const { remedy, output, ...kept } = outcome;
          const record = recordOf(trial, repo, { name, source: 'replay', ...kept, file, digests });
          unsaved.push(() => ({ trial, outcome, record: writeRecord(proofsFolder(repo), record) }));
          listener.settled(trial, outcome);
        },
      });
    }
  } finally {
    save();
    for (const signal of INTERRUPTIONS) process.off(signal, stop);
  }
  return results;
}

/** Returns the path of the record. */
export async function recordByHand(place: LedgerLoss, planted: HandPlanted): Promise<string> {
  const repo = await openRepo(place.ledger.repo);
  if (planted.file !== undefined && lookUp(repo, planted.file).found !== 'file') {
    throw new InputError(`--file names "${planted.file}", which is no file of the ledger's repo.`);
  }
  const record = recordOf(place, repo, {
    ...planted,
    source: 'hand',
    detail: `planted by hand, and ${planted.outcome}`,
    digests: digestsOfGuards(repo, place.loss, planted.file),
  });
  return writeRecord(proofsFolder(repo), record);
}

function recordOf(
  { ledger, loss }: LedgerLoss,
  repo: Repo,
  findings: Omit<ProofRecord, 'version' | 'ledger' | 'loss' | 'recordedAt' | 'commit'>,
): ProofRecord {
  const when = { recordedAt: new Date().toISOString(), commit: repo.git?.head };
  return { version: 1, ledger: ledger.id, loss: loss.id, ...when, ...findings };
}

function byRepo(trials: Trial[]): Promise<[Repo, Trial[]][]> {
  const groups = [...groupBy(trials, ({ ledger }) => ledger.repo)];
  return Promise.all(groups.map(async ([root, inRepo]) => [await openRepo(root), inRepo]));
}
