import { declaredInGo, declaredInPython, declaredInRust } from './declared-functions.js';
import { declaredInScript } from './declared-in-script.js';
import { oncePerPath, readRepoFile } from './paths.js';
import { isScript } from './script.js';

/** What a test file's source says that it holds, as plain data small enough to keep. */
export interface DeclaredTests {
  cases: DeclaredCase[];
  /** It calls helpers or runs loops, so `cases` may not be all that it declares. */
  isOpenEnded: boolean;
  /** It does not parse, and its words suggest an `only` or an expected failure. */
  isSuspect?: boolean;
  /** The relative specifiers that a script imports or requires. */
  imports?: string[];
}

export interface DeclaredCase {
  /** The title's fixed pieces: one piece is a literal title. */
  titleParts: string[];
  /** Absent when one of their titles is computed. */
  suites?: string[];
  /** Declared exactly once; once or not at all; or any number of times. */
  occurs: 'once' | 'maybe' | 'often';
  /** How it is marked, if it cannot simply run and pass. */
  marked?: 'skipped' | 'expected-failure';
  /** It is under an `only`. */
  isFocused?: boolean;
}

/** Nothing for a language that is not read. */
export const declaredTests = oncePerPath((repo, path): DeclaredTests | undefined => {
  const read = isScript(path) ? declaredInScript : BY_EXTENSION.get(path.slice(-3));
  const text = read && readRepoFile(repo, path);
  return text === undefined ? undefined : read?.(text, path);
});

const BY_EXTENSION = new Map([
  ['.go', declaredInGo],
  ['.py', declaredInPython],
  ['.rs', declaredInRust],
]);
