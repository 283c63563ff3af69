import { resolve } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../errors.js';
import type { Ledger } from '../../ledger/types.js';
import { relativePath } from '../../repo/paths.js';
import { openRepo } from '../../repo/repo.js';
import { type Examination, examine, type Guard } from '../../review/examine.js';
import { didYouMean } from '../../words.js';
import { repeated } from '../flags.js';

export interface SelectionFlags {
  loss?: string[];
  file?: string[];
}

export function takeSelection(command: Command): Command {
  return command
    .option('--loss <id>', 'only this loss and its tests; repeatable', repeated)
    .option('--file <path>', 'only this test file; repeatable', repeated);
}

export async function examineAll(ledgers: Ledger[], reviewers: string[]): Promise<Examination[]> {
  const examinations: Examination[] = [];
  for (const ledger of ledgers) {
    const repo = examinations.find((it) => it.ledger.repo === ledger.repo)?.repo;
    examinations.push(await examine(ledger, repo ?? (await openRepo(ledger.repo)), reviewers));
  }
  return examinations;
}

/** The guards that the flags name. Nothing without those flags. */
export function selectedGuards(all: Examination[], flags: SelectionFlags): Guard[] | undefined {
  if (!flags.loss && !flags.file) return undefined;
  const [only, ...others] = all;
  if (!only || others.length > 0) throw new InputError('With --loss or --file, name one ledger.');
  const { guards, ledger } = only;

  const ids = guards.map(({ loss }) => loss.id);
  const losses = flags.loss?.map((typed) =>
    oneOf(ids, [typed.toUpperCase().replace('-', '')], `The ledger has no loss "${typed}".`),
  );
  const cited = guards.flatMap(({ claim }) => claim?.test ?? []);
  const files = flags.file?.map((typed) => {
    const path = typed.replaceAll('\\', '/').normalize();
    // As the ledger cites it, or as the shell completes it.
    const readings = [resolve(ledger.repo, path), resolve(path)].map((it) =>
      relativePath(ledger.repo, it),
    );
    return oneOf(cited, readings, `The ledger cites no test "${typed}".`);
  });
  const selected = guards.filter(
    ({ loss, claim }) =>
      (losses?.includes(loss.id) ?? true) && (files?.includes(claim?.test ?? '') ?? true),
  );
  if (selected.length === 0) throw new InputError('None of those losses cites one of those files.');
  return selected;
}

function oneOf(known: string[], readings: string[], refusal: string): string {
  const found = readings.find((reading) => known.includes(reading));
  if (found === undefined) throw new InputError(refusal + didYouMean(readings[0] ?? '', known));
  return found;
}
