import { posix } from 'node:path';
import { append } from '../group-by.js';
import { declaredTests } from '../repo/declared-tests.js';
import type { CaseGroup } from '../reports/types.js';
import { type Placed, type Placer, splitByFile } from './placed.js';
import { type Tree, under } from './tree.js';

/** A Go report names only packages: `go.mod` gives the folder, and `func Test…` the file. */
export function goPlacer(tree: Tree, root?: string): Placer {
  const modules = tree.endingWith('go.mod').flatMap((file) => {
    const name = /^\s*module\s+"?([^\s"]+)/m.exec(tree.read(file))?.[1];
    return name ? [{ name, folder: posix.dirname(file) }] : [];
  });
  const testFiles = new Map<string, string[]>();
  for (const file of modules.length > 0 ? tree.all() : []) {
    if (file.endsWith('_test.go')) append(testFiles, posix.dirname(file), file);
  }

  /** gotestsum can name a package by its folder in the module, or by the last part of that. */
  const shortenedTo = (name: string, { cases }: CaseGroup): string[] => {
    if (!cases.every(({ title }) => /^(Test|Fuzz|Example)/.test(title))) return [];
    if (name === '.') return modules.map(({ folder }) => folder);
    return [...testFiles.keys()].filter((folder) => `/${folder}`.endsWith(`/${name}`));
  };

  return (name, group) => {
    const inFull = modules
      .filter((module) => `${name}/`.startsWith(`${module.name}/`))
      .map((module) => posix.join(module.folder, name.slice(module.name.length + 1)));
    const folders = inFull.length > 0 ? inFull : shortenedTo(name, group);
    if (folders.length === 0) return undefined;
    if (!folders.some((folder) => tree.citesIn(folder))) return [];
    return placeIn(
      under(
        root,
        folders.flatMap((folder) => testFiles.get(folder) ?? []),
      ),
      group,
      tree,
    );
  };
}

function placeIn(files: string[], group: CaseGroup, tree: Tree): Placed[] {
  const declaring = new Map<string, string[]>();
  for (const file of files) {
    for (const { titleParts } of declaredTests(tree.repo, file)?.cases ?? []) {
      append(declaring, titleParts.join(''), file);
    }
  }
  const placed = splitByFile(group, ({ title }) => declaring.get(title.split('/')[0] ?? '') ?? []);
  const { failure } = group;
  return failure
    ? [...placed, ...files.map((file) => ({ files: [file], cases: [], failure }))]
    : placed;
}
