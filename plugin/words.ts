import { closest, distance } from 'fastest-levenshtein';

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${count} ${count === 1 ? one : many}`;
}

/** ` Did you mean "x"?` when a candidate is near enough to be a slip, else nothing. */
export function didYouMean(typed: string, candidates: readonly string[]): string {
  if (candidates.length === 0) return '';
  const match = closest(typed, candidates);
  const isNear =
    distance(typed.toLowerCase(), match.toLowerCase()) <= Math.max(2, typed.length / 3);
  return isNear ? ` Did you mean "${match}"?` : '';
}

/** Control characters would let a title recolour a terminal or forge a line of a CI log. */
export function oneLine(text: string): string {
  return text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]+/gu, ' ');
}
