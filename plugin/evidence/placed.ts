import type { Case, CaseGroup } from '../reports/types.js';
import type { Fit } from './place-paths.js';

/** Cases, with the files of the tree that they may belong to. */
export type Placed = Fit & Omit<CaseGroup, 'owner'>;

/** Places a group that is named rather than given a path. Nothing when the name is not its kind. */
export type Placer = (name: string, group: CaseGroup) => Placed[] | undefined;

/** For a group that spans files, as a Go package does. */
export function splitByFile({ cases }: CaseGroup, filesOf: (test: Case) => string[]): Placed[] {
  const byFiles = new Map<string, Placed>();
  for (const test of cases) {
    const files = filesOf(test);
    const key = files.join('\0');
    const placed = byFiles.get(key) ?? { files, cases: [] };
    byFiles.set(key, placed);
    placed.cases.push(test);
  }
  return [...byFiles.values()];
}
