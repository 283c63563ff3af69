import { type Row, rowsOf, VERDICT_FILTERS } from '@theme/Ledgerlight/rows';
import type { Embed, PublishedLedger } from 'docusaurus-plugin-ledgerlight';

/** What an embed shows. */
export type Subject =
  | ({ kind: 'panel' | 'lamp' | 'entry' } & Row)
  | { kind: 'summary'; ledger: PublishedLedger }
  | { kind: 'table'; ledger: PublishedLedger; rows: Row[]; showsLedger: boolean };

export interface Scope {
  /** The ledger that the document itself is. */
  own?: PublishedLedger;
  ledgers: PublishedLedger[];
}

/** The subject of an embed, or a sentence on why it has none. */
export function resolveEmbed(embed: Embed, { own, ledgers }: Scope): Subject | string {
  const isOwn = own && (embed.ledger ?? own.id) === own.id;
  const candidates = isOwn ? [own] : ledgers.filter(({ id }) => id === (embed.ledger ?? id));
  const choices = ledgers.map(({ id }) => id).join(', ');
  const [ledger] = candidates;
  if (!ledger) {
    return choices
      ? `no ledger has the id "${embed.ledger}". Choose from: ${choices}.`
      : 'no ledger is published.';
  }

  if (embed.kind === 'table') {
    const wanted = embed.verdict === undefined ? () => true : VERDICT_FILTERS.get(embed.verdict);
    if (!wanted) return `verdict must be one of ${[...VERDICT_FILTERS.keys()].join(', ')}.`;
    const rows = rowsOf(candidates).filter(({ loss }) => wanted(loss));
    return { kind: 'table', ledger, rows, showsLedger: candidates.length > 1 };
  }
  if (candidates.length > 1) {
    return `several ledgers are published. Add {ledger=<id>}, choosing from: ${choices}.`;
  }
  if (embed.kind === 'summary') return { kind: 'summary', ledger };

  const loss = ledger.losses.find(({ loss }) => loss === embed.loss);
  if (!loss) return `the ledger "${ledger.id}" has no loss "${embed.loss ?? ''}".`;
  return { kind: embed.kind === 'block' ? 'panel' : embed.kind, ledger, loss };
}
