import { posix } from 'node:path';
import type { Node } from 'oxc-parser';
import { lookUp, readRepoFile } from '../repo/paths.js';
import type { Repo } from '../repo/repo.js';
import { childrenOf, isScript, keyName, parseScript } from '../repo/script.js';
import { stringOf } from './outline/shape.js';

/** Gives a test file's snapshot files, in the places where runners keep them by default. */
export function snapshotFinder(repo: Repo): (test: string) => string[] {
  const inFolders = repo.files.filter((file) => file.includes('-snapshots/'));
  return (test) => {
    const { dir, base } = posix.parse(test);
    const candidates = [
      posix.join(dir, '__snapshots__', `${base}.snap`),
      `${test}.snapshot`,
      ...inFolders.filter((file) => file.startsWith(`${test}-snapshots/`)),
      ...namedSnapshots(repo, test).map((path) => posix.join(dir, path)),
    ];
    return [...new Set(candidates)].filter((path) => lookUp(repo, path).found === 'file').sort();
  };
}

/** The files of Vitest's `toMatchFileSnapshot`. */
function namedSnapshots(repo: Repo, test: string): string[] {
  const text = readRepoFile(repo, test) ?? '';
  if (!isScript(test) || !text.includes('toMatchFileSnapshot')) return [];
  const pathsIn = (node: Node): string[] => {
    const isNamed =
      node.type === 'CallExpression' &&
      node.callee.type === 'MemberExpression' &&
      keyName(node.callee.property, node.callee.computed) === 'toMatchFileSnapshot';
    const path = isNamed ? stringOf(node.arguments[0]) : undefined;
    return path ? [path] : childrenOf(node).flatMap(pathsIn);
  };
  return pathsIn(parseScript(test, text).program);
}
