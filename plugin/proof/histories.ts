import { groupBy } from '../group-by.js';
import type { Ledger, Loss } from '../ledger/types.js';
import { oncePerPath } from '../repo/paths.js';
import type { Repo } from '../repo/repo.js';
import { breakDigest, digestsOfBreak, digestsOfGuards } from './digests.js';
import { readRecords } from './records.js';
import { decidingRecord } from './status.js';
import type { DefectHistory, LossProofFacts } from './types.js';

/** Ledgers that share a repo share one reading of its records. */
const recordsByLoss = oncePerPath((_repo, folder) =>
  groupBy(readRecords(folder), ({ ledger, loss }) => `${ledger}/${loss}`),
);

/** The records of one loss, sorted to its declared breaks and to the defects planted by hand. */
export function historiesOf(
  loss: Loss,
  ledger: Ledger,
  repo: Repo,
  folder: string,
): Omit<LossProofFacts, 'kills'> {
  const all = recordsByLoss(repo, folder).get(`${ledger.id}/${loss.id}`) ?? [];

  const breaks = new Map<string, DefectHistory>();
  for (const defect of loss.breaks) {
    const digest = breakDigest(defect);
    const records = all.filter(
      ({ source, name, digests }) =>
        source === 'replay' && (name === defect.name || digests.break === digest),
    );
    if (records.length === 0) continue;
    breaks.set(defect.name, { records, current: digestsOfBreak(repo, loss, defect) });
  }

  const byHand = new Map<string, DefectHistory>();
  const handRecords = all.filter(({ source }) => source === 'hand');
  for (const [name, records] of groupBy(handRecords, ({ name }) => name)) {
    const file = decidingRecord(records, Date.now())?.file;
    byHand.set(name, { records, current: digestsOfGuards(repo, loss, file) });
  }
  return { breaks, byHand };
}
