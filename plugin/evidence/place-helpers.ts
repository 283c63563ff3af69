import { posix } from 'node:path';
import { declaredTests } from '../repo/declared-tests.js';
import { isFailing } from '../reports/cases.js';
import type { Placed } from './placed.js';
import type { Tree } from './tree.js';

/**
 * node:test files a case under the helper that declared it. One that did not pass is charged to
 * the test file that imports that helper or, if it failed, to every one that does.
 */
export function chargedToImporters(placed: Placed[], tree: Tree): Placed[] {
  const unpassed = placed.filter(({ cases }) => cases.some(({ status }) => status !== 'passed'));
  if (unpassed.length === 0) return [];
  const testFiles = [...new Set(placed.flatMap(({ files }) => files))];

  return unpassed.flatMap(({ files, cases }) => {
    const modules = files.map(moduleOf);
    const importers = testFiles.filter((file) =>
      declaredTests(tree.repo, file)?.imports?.some((specifier) =>
        modules.includes(moduleOf(posix.join(file, '..', specifier))),
      ),
    );
    const charged = importers.length === 1 ? cases : cases.filter(isFailing);
    return importers.map((file) => ({ files: [file], cases: charged }));
  });
}

/** TypeScript imports `./a.js` for `a.ts`, and `require` needs no extension at all. */
function moduleOf(path: string): string {
  return path.replace(/(\/index)?(\.[cm]?[jt]sx?)?$/, '');
}
