import { win32 } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { clip } from './captions.js';

/** Takes what belongs to one machine out of text that is about to be published. */
export interface Scrubber {
  /** For a path that a ledger or a record cites. */
  path(path: string): string;
  /** For titles and reasons, where `GET /api/users` is a route and must stay. */
  words(text: string): string;
  /** For failure text and code, where anything shaped like an absolute path goes. */
  output(text: string): string;
}

const LONGEST_OUTPUT = 4000;

const SYSTEM_FOLDERS = [
  'home|Users|root|tmp|var|private|opt|usr|etc|mnt|srv|Volumes|nix',
  'builds?|work|workspaces?|github|__w|runner|ci|agent|jenkins|codebuild',
].join('|');

const NAME = String.raw`[^\s/\\:*?"'\x60<>|()\[\]{},;]+`;
/** Brackets end a path, unless a separator shows that they are part of a folder's name. */
const FOLDER = String.raw`[^\s/\\:*?"<>|]{1,255}`;
const SEPARATOR = String.raw`[/\\]+`;
const NOT_MID_PATH = String.raw`(?<![\p{L}\p{N}_.~…/\\*<)\]}-])`;
const NOT_A_ROUTE = '(?<!(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS) )';
const MACHINE_ROOT = [
  'file:/+(?:[A-Za-z]:/)?',
  `[A-Za-z]:${SEPARATOR}`,
  String.raw`\\{2,4}(?=${NAME}\\)`,
  `${NOT_A_ROUTE}/(?:${SYSTEM_FOLDERS})/`,
].join('|');

/** Its start gives it away, so its folders may hold spaces, as `C:\Users\A B\` does. */
const MACHINE_PATH = new RegExp(
  `${NOT_MID_PATH}(?:${MACHINE_ROOT})(?:${FOLDER}(?: ${FOLDER}){0,3}${SEPARATOR}){0,99}(?:${NAME})?`,
  'gu',
);
const ROOTED_PATH = new RegExp(
  `${NOT_MID_PATH}${NOT_A_ROUTE}(?:/${FOLDER}(?=/)){1,99}/${NAME}`,
  'gu',
);
const FILE_NAME = /[^/\\]\.[a-z]\w{0,7}\.?$/i;
const URL_IN_TEXT =
  /\b([a-z][a-z\d+]{1,15}:\/\/)(?:[^\s/"'<>]*@)?([^\s?#"'<>]*)([?#][^\s"'<>]+)?/gi;
const TOKEN =
  /\b(?:(?:gh[pousr]_|github_pat_|glpat-|npm_|xox[a-z]-|sk[_-]|eyJ)[\w.-]{16,}|AKIA\w{16})|(?<=\b(?:Bearer|Basic) )[\w.~+/=-]{16,}/g;

/** `cited` are the paths in the ledger's claims, which reasons may quote. */
export function scrubberFor(repoRoot: string, cited: readonly string[]): Scrubber {
  const path = (written: string): string => (isAbsolute(written) ? shortened(written) : written);
  const citedAbsolute = [...new Set(cited.filter(isAbsolute))].filter(({ length }) => length > 1);
  const insideRepo = new RegExp(
    `(?:file://|${NOT_MID_PATH})${repoRoot.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')}${SEPARATOR}`,
    'gu',
  );

  const scrub = (text: string, isPath: (rooted: string) => boolean): string => {
    const plain = stripVTControlCharacters(text).replace(TOKEN, '[token]');
    if (!/[/\\]/.test(plain)) return plain;
    return citedAbsolute
      .reduce((rest, written) => rest.replaceAll(written, () => shortened(written)), plain)
      .replace(URL_IN_TEXT, (_, scheme, address, query) => scheme + address + (query ? '?…' : ''))
      .replace(insideRepo, '')
      .replace(MACHINE_PATH, shortened)
      .replace(ROOTED_PATH, (rooted) => (isPath(rooted) ? shortened(rooted) : rooted));
  };

  return {
    path,
    words: (text) => scrub(text, (rooted) => FILE_NAME.test(rooted) || rooted === repoRoot),
    output(text) {
      // The cut comes last, because half a token or half a URL would not be recognised.
      const scrubbed = scrub(clip(text, 4 * LONGEST_OUTPUT), () => true);
      return clip(scrubbed, LONGEST_OUTPUT);
    },
  };
}

function isAbsolute(path: string): boolean {
  return win32.isAbsolute(path) || path.startsWith('file:');
}

/** Only a file's name is kept: a last folder is often someone's name. */
function shortened(path: string): string {
  const name = win32.basename(path);
  const isHome = /^(?:home|Users)$/.test(win32.basename(win32.dirname(path)));
  return FILE_NAME.test(name) && !isHome ? `…/${name}` : '[path]';
}
