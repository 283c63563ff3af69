import type { PublishedLedger, PublishedLoss } from 'docusaurus-plugin-ledgerlight';

export interface Row {
  ledger: PublishedLedger;
  loss: PublishedLoss;
}

/** Every loss of some ledgers, worst first. */
export function rowsOf(ledgers: PublishedLedger[]): Row[] {
  return ledgers
    .flatMap((ledger) => ledger.losses.map((loss) => ({ ledger, loss })))
    .sort((a, b) => a.loss.rank - b.loss.rank);
}

export function keyOf({ ledger, loss }: Row): string {
  return `${ledger.id}/${loss.loss}`;
}

/** The values of `verdict`, in a `::losses` directive and on the board. */
export const VERDICT_FILTERS = new Map<string, (loss: PublishedLoss) => boolean>([
  ['dark', ({ verdict }) => verdict === 'DARK-IN-PRACTICE'],
  ['lit', ({ verdict }) => verdict === 'LIT'],
  ['unclaimed', ({ verdict }) => verdict === 'UNCLAIMED'],
  ['accepted', ({ lamp }) => lamp === 'accepted'],
]);
