export type FenceKind = 'loss' | 'config';

const FENCE_KINDS = new Map<string, FenceKind>([
  ['ledgerlight', 'loss'],
  ['ledgerlight-config', 'config'],
  ['lantern', 'loss'],
  ['lantern-config', 'config'],
]);

/** `tag` is the first word after the backticks. */
export function fenceKindOf(tag: string | null | undefined): FenceKind | undefined {
  return FENCE_KINDS.get(tag?.toLowerCase() ?? '');
}

/** False for nearly every page of a site, which then needs no parsing. */
export function mayHoldFences(markdown: string): boolean {
  return /(?:```|~~~)[ \t]*(?:ledgerlight|lantern)/i.test(markdown);
}

/** A translated heading opens the loss list by keeping this id: `## Pertes {#loss-list}`. */
export const LOSS_LIST_ANCHOR = 'loss-list';

export function opensLossList(heading: string): boolean {
  return /loss\s+list/i.test(heading);
}

// Word processors turn the hyphen of `L-8` into one of its look-alikes.
const LEADING_ID = new RegExp(
  [
    /^\s*(?:\[[ x]\]\s+)?/, // a task's box
    /(?:[\p{Extended_Pictographic}\p{Emoji_Modifier}\p{Variation_Selector}\p{Join_Control}]{1,20}\s*)?/u,
    /(?:[[(](?=l.?\d+[\])]))?/, // `[L8]` and `(L8)`
    /l[-‐‑–]?0*(\d{1,9})(?![\p{L}\d_'’])[\s:.)\]–—-]*/u,
  ]
    .map(({ source }) => source)
    .join(''),
  'iu',
);

/** The id that a text leads with, in the form `L8`, and the text after it. */
export function splitLeadingId(text: string): { id: string; rest: string } | undefined {
  const match = LEADING_ID.exec(text);
  return match ? { id: `L${match[1]}`, rest: text.slice(match[0].length) } : undefined;
}

/** `L8` for `l8` or `L-8`; nothing when the text is more than an id. */
export function parseLossId(text: string): string | undefined {
  const split = splitLeadingId(text);
  return split?.rest === '' ? split.id : undefined;
}
