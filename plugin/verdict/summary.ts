import { bySeverity, type LossVerdict } from '../judgement.js';
import type { LossResult, Tally } from './types.js';

export function tally(losses: readonly { verdict: LossVerdict }[]): Tally {
  const count = (wanted: LossVerdict): number =>
    losses.filter(({ verdict }) => verdict === wanted).length;
  return {
    total: losses.length,
    lit: count('LIT'),
    dark: count('DARK-IN-PRACTICE'),
    unclaimed: count('UNCLAIMED'),
  };
}

type Ranked = Pick<LossResult, 'loss' | 'cause'>;

/** The order of every list that people read. Ties go by number. */
export function worstFirst(a: Ranked, b: Ranked): number {
  const numberOf = ({ loss }: Ranked): number => Number(loss.slice(1));
  return bySeverity(a.cause ?? 'LIT', b.cause ?? 'LIT') || numberOf(a) - numberOf(b);
}
