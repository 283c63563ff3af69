import { posix } from 'node:path';
import { append, groupBy } from '../group-by.js';
import { readRepoFile } from '../repo/paths.js';
import type { Repo } from '../repo/repo.js';

/** The repo's files, indexed for the ways that reports name them. Paths are in Unicode's NFC. */
export class Tree {
  readonly #files: Set<string>;
  readonly #cited: Map<string, string[]>;
  readonly #citedNames: Set<string>;
  readonly #citedFolders: Set<string>;
  #byName?: Map<string, string[]>;
  readonly #byEnding = new Map<string, Map<string, string[]>>();

  /** `cited` files count even where git ignores them. */
  constructor(
    readonly repo: Repo,
    cited: readonly string[],
  ) {
    this.#cited = groupBy(cited, composed);
    this.#citedNames = new Set([...this.#cited.keys()].map(nameOf));
    this.#citedFolders = new Set([...this.#cited.keys()].map(posix.dirname));
    this.#files = new Set([...repo.files.map(composed), ...this.#cited.keys()]);
  }

  has(path: string): boolean {
    return this.#files.has(path);
  }

  /** The file at this path, as the tree spells it. */
  find(path: string, { ignoreCase = false } = {}): string | undefined {
    if (this.has(path)) return path;
    if (!ignoreCase) return undefined;
    return this.#endingInAnyCase(path).find(({ length }) => length === path.length);
  }

  /** How the ledgers spell this path: in no way, when they do not cite it. */
  citationsOf(path: string): string[] {
    return this.#cited.get(path) ?? [];
  }

  citesIn(folder: string): boolean {
    return this.#citedFolders.has(folder);
  }

  /** False when nothing with this path's file name is cited, which spares looking further. */
  mayCite(path: string): boolean {
    return this.#citedNames.has(nameOf(path));
  }

  all(): Iterable<string> {
    return this.#files;
  }

  read(path: string): string {
    return readRepoFile(this.repo, path) ?? '';
  }

  /** The files whose paths end with these whole segments. */
  endingWith(ending: string, { ignoreCase = false } = {}): string[] {
    const files = this.#endingInAnyCase(ending);
    const exact = files.filter((file) => file.endsWith(ending));
    return exact.length === 0 && ignoreCase ? files : exact;
  }

  #endingInAnyCase(ending: string): string[] {
    return this.#endingsOf(nameOf(ending)).get(ending.toLowerCase()) ?? [];
  }

  #endingsOf(name: string): Map<string, string[]> {
    let endings = this.#byEnding.get(name);
    if (endings) return endings;
    this.#byName ??= groupBy(this.#files, nameOf);
    endings = new Map();
    for (const file of this.#byName.get(name) ?? []) {
      for (const ending of endingsOf(file)) append(endings, ending.toLowerCase(), file);
    }
    this.#byEnding.set(name, endings);
    return endings;
  }
}

/** `a/b/c`, `b/c`, `c`. */
export function endingsOf(path: string): string[] {
  const endings = [path];
  for (let at = path.indexOf('/'); at >= 0; at = path.indexOf('/', at + 1)) {
    endings.push(path.slice(at + 1));
  }
  return endings;
}

export function composed(path: string): string {
  return path.normalize('NFC');
}

/** Narrows files to the project's `root`, where it has one. */
export function under(root: string | undefined, files: string[]): string[] {
  if (root === undefined || root === '.' || root.startsWith('..')) return files;
  return files.filter((file) => file.startsWith(`${root}/`));
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1).toLowerCase();
}
