/** A claim's verdicts, worst first. */
export const VERDICTS = [
  'UNRESOLVED',
  'FAILED',
  'WEAKENED',
  'NO-REPORT',
  'NOT-RUN',
  'STALE',
  'SKIPPED',
  'LIT',
] as const;

export type Verdict = (typeof VERDICTS)[number];

export type LossVerdict = 'LIT' | 'DARK-IN-PRACTICE' | 'UNCLAIMED';

/** What a loss's proof can object with. */
export const PROOF_CAUSES = ['BROKEN', 'UNPROVEN'] as const;

/** Why a loss is not lit: the first word of its headline, and what `accepted` can waive. */
export type Cause = Exclude<Verdict, 'LIT'> | (typeof PROOF_CAUSES)[number] | 'UNCLAIMED';

/**
 * `detail` and `remedy` are plain text, and they are published. They never hold an absolute
 * path, a host name, a token, a signed URL, failure text, source code or a piece of a report.
 */
export interface Reason {
  /** A lower-case clause with no full stop: `2 of 2 cases were skipped in the "unit" report`. */
  detail: string;
  /** One or two whole sentences that say what to do. Everything dark has one. */
  remedy?: string;
}

export interface Judgement extends Reason {
  verdict: Verdict;
}

/** Something that darkens a loss: a dark claim, its proof or its review. */
export interface Objection extends Reason {
  cause: Cause;
}

const WORST_FIRST: readonly (Cause | 'LIT')[] = [
  ...VERDICTS.filter((verdict) => verdict !== 'LIT'),
  ...PROOF_CAUSES,
  'LIT',
  'UNCLAIMED',
];

/** Sorts dark first, worst first; then lit; then unclaimed. */
export function bySeverity(a: Cause | 'LIT', b: Cause | 'LIT'): number {
  return WORST_FIRST.indexOf(a) - WORST_FIRST.indexOf(b);
}

/** The worst of them; the first of equals. */
export function worstOf<T extends Judgement>(first: T, ...others: (T | undefined)[]): T {
  return others.reduce<T>(
    (worst, next) => (next && bySeverity(next.verdict, worst.verdict) < 0 ? next : worst),
    first,
  );
}
