import { commentRanges, isScript } from './script.js';

export type Sighting = 'code' | 'comment' | 'maybe-comment' | 'none';

const QUICK_LOOKS = 20;
const ENDS_IN_WORD = /[\p{L}\p{M}\p{N}_$]$/u;
const STARTS_WITH_WORD = /^[\p{L}\p{M}\p{N}_$]/u;

/** Where a symbol appears in a file as a whole word. */
export function findSymbol(symbol: string, path: string, text: string): Sighting {
  const offsets = wholeWordOffsets(symbol, text);
  if (offsets.length === 0) return 'none';
  const isSurelyCode = (offset: number): boolean => !mayEndInComment(text.slice(0, offset + 2));
  if (!isScript(path) || offsets.slice(0, QUICK_LOOKS).some(isSurelyCode)) return 'code';

  const comments = commentRanges(path, text);
  if (!comments) return 'maybe-comment';
  let next = 0;
  for (const offset of offsets) {
    while ((comments[next]?.end ?? Infinity) <= offset) next += 1;
    if (offset < (comments[next]?.start ?? Infinity)) return 'code';
  }
  return 'comment';
}

/** Most symbols follow no open comment at all, and then the file needs no parsing. */
function mayEndInComment(text: string): boolean {
  const block = text.lastIndexOf('/*');
  const lastLine = text.slice(text.lastIndexOf('\n', text.length - 3) + 1);
  return (block >= 0 && !text.includes('*/', block + 2)) || /\/\/|\*\/|<!--|-->|^#!/.test(lastLine);
}

function wholeWordOffsets(symbol: string, text: string): number[] {
  const offsets: number[] = [];
  for (let at = text.indexOf(symbol); at !== -1; at = text.indexOf(symbol, at + 1)) {
    const end = at + symbol.length;
    const joinsBefore =
      STARTS_WITH_WORD.test(symbol) && ENDS_IN_WORD.test(text.slice(Math.max(0, at - 2), at));
    const joinsAfter = ENDS_IN_WORD.test(symbol) && STARTS_WITH_WORD.test(text.slice(end, end + 2));
    if (!joinsBefore && !joinsAfter) offsets.push(at);
  }
  return offsets;
}
