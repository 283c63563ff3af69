import { MODIFIER_WORDS } from './case-modifiers.js';
import { GLOBALS } from './test-functions.js';

const IMPORT_WITHOUT_ALIAS = /\bimport\s*\{(?:(?!\bas\b)[\w\s,])*\}\s*from\s*['"][\w@:./-]+['"]/;
const PLAIN_CALL =
  /\b(?:describe|(it|test))\(\s*(?:'([^'\\\n]*)'|"([^"\\\n]*)")\s*,\s*(?:async\s*)?(?:\([\w\s,{}]*\)\s*=>|function\b)/;
const PROSE_OR_PATH_FOLLOWS = /[ /@-](?!as\b|satisfies\b)\w/;
const OTHER_MENTION = String.raw`\b(?:${[...GLOBALS.keys()].join('|')})\b(?!${PROSE_OR_PATH_FOLLOWS.source})`;
const OPTION = String.raw`\b(?:${MODIFIER_WORDS.join('|')})['"\]\s]*[:,}]`;

const MENTIONS = new RegExp(
  `${IMPORT_WITHOUT_ALIAS.source}|${PLAIN_CALL.source}|(${OTHER_MENTION}|${OPTION})`,
  'g',
);

/**
 * Every title that the parser could find, for a script that mentions test functions only as
 * `test('a title', () =>`. Nothing for any other script, or when two cases share a title.
 */
export function plainTitles(text: string): Set<string> | undefined {
  const titles = new Set<string>();
  for (const [, isCase, single, double, other] of text.matchAll(MENTIONS)) {
    const title = single ?? double ?? '';
    if (other || (isCase && titles.has(title))) return undefined;
    if (isCase) titles.add(title);
  }
  return titles;
}
