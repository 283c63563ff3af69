import { InputError } from '../errors.js';
import { parseLossId } from '../ledger/syntax.js';
import type { Break, Ledger, Loss } from '../ledger/types.js';
import { didYouMean } from '../words.js';

export interface LedgerLoss {
  ledger: Ledger;
  loss: Loss;
}

/** A break to plant, and where it is declared. */
export interface Trial extends LedgerLoss {
  defect: Break;
}

export interface Shard {
  /** From 1. */
  index: number;
  count: number;
}

/** The losses with these ids; all of them when none is given. */
export function selectLosses(ledgers: Ledger[], ids: string[] = []): LedgerLoss[] {
  const all = ledgers.flatMap((ledger) => ledger.losses.map((loss) => ({ ledger, loss })));
  const known = all.map(({ loss }) => loss.id);
  const wanted = ids.map((typed) => {
    const id = parseLossId(typed);
    if (id && known.includes(id)) return id;
    throw new InputError(
      `--loss names "${typed}", which no ledger lists.${didYouMean(typed, known)}`,
    );
  });
  return all.filter(({ loss }) => wanted.length === 0 || wanted.includes(loss.id));
}

/** A shard is a run of neighbours, since the breaks of one loss share a baseline. */
export function selectTrials(losses: LedgerLoss[], shard: Shard = { index: 1, count: 1 }): Trial[] {
  const trials = losses.flatMap((place) =>
    place.loss.breaks.map((defect) => ({ ...place, defect })),
  );
  if (trials.length === 0) {
    throw new InputError('There is no break to plant. Declare "breaks" in a loss\'s block.');
  }
  const boundary = (index: number): number => Math.ceil((trials.length * index) / shard.count);
  return trials.slice(boundary(shard.index - 1), boundary(shard.index));
}
