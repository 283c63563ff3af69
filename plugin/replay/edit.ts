import { readFileSync } from 'node:fs';
import escapeStringRegexp from 'escape-string-regexp';
import type { Break } from '../ledger/types.js';
import { lookUp } from '../repo/paths.js';
import type { Repo } from '../repo/repo.js';
import { isScript, parseScript } from '../repo/script.js';
import { decodeText } from '../text.js';
import { inconclusive, type Outcome } from './outcomes.js';

/** A file of the scratch copy, and what it holds once broken. */
export interface Edit {
  path: string;
  broken: Buffer;
}

/** The edit that a break makes to the scratch copy `repo`, or why it can make none. */
export function editFor(defect: Break, repo: Repo): Edit | Outcome {
  const { file } = defect;
  // This follows links, so one that leads to an installed package is "outside".
  const lookup = lookUp(repo, file);
  if (lookup.found !== 'file') {
    const problem = lookup.found === 'outside' ? 'leads out of the repo' : 'is no file of the repo';
    return inconclusive('anchor', `the break's file ${problem}`);
  }

  const original = readFileSync(lookup.absolute);
  const { count, broken } = replaced(original, defect);
  if (count !== 1) {
    const found = count === 0 ? 'is not' : `is ${count} times`;
    return inconclusive('anchor', `the text to replace ${found} in ${file}`);
  }
  // Any guard at all would catch that, so the catch would say nothing.
  if (!parses(file, broken) && parses(file, original)) {
    return inconclusive('does-not-load', `the break leaves ${file} with a syntax error`);
  }
  return { path: lookup.absolute, broken };
}

/** Either line ending matches, and every byte outside the anchor is kept. */
function replaced(original: Buffer, defect: Break): { count: number; broken: Buffer } {
  // Latin-1 maps bytes to characters one to one, so it keeps even those that are not UTF-8.
  const isWide = original[0] === 0xff && original[1] === 0xfe;
  const [stored, view] = isWide ? (['utf16le', 'utf16le'] as const) : (['utf8', 'latin1'] as const);
  const linesOf = (code: string): string[] =>
    Buffer.from(code, stored).toString(view).split(/\r?\n/);

  const text = original.toString(view);
  const anchor = linesOf(defect.replace).map(escapeStringRegexp).join('(?:\\r\\n|(?<!\\r)\\n)');
  const substitute = linesOf(defect.with).join(text.includes('\r\n') ? '\r\n' : '\n');
  return {
    // A lookahead also counts occurrences that overlap.
    count: text.match(new RegExp(`(?=${anchor})`, 'g'))?.length ?? 0,
    broken: Buffer.from(
      text.replace(new RegExp(anchor), () => substitute),
      view,
    ),
  };
}

function parses(file: string, bytes: Buffer): boolean {
  return !isScript(file) || parseScript(file, decodeText(bytes)).complete;
}
