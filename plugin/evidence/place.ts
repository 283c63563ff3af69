import { posix } from 'node:path';
import { append } from '../group-by.js';
import type { TestReport } from '../reports/types.js';
import type { Sighting, TestRun } from './model.js';
import { fitClass } from './place-classes.js';
import { goPlacer } from './place-go.js';
import { chargedToImporters } from './place-helpers.js';
import { pathFitter } from './place-paths.js';
import { rustPlacer } from './place-rust.js';
import type { Placed, Placer } from './placed.js';
import { composed, type Tree } from './tree.js';

/** What a project's reports show of each cited file. */
export function sightingsIn(
  reports: { report: TestReport; run: TestRun }[],
  tree: Tree,
  projectRoot?: string,
): Map<string, Sighting[]> {
  const root = projectRoot && composed(posix.join(projectRoot.replaceAll('\\', '/'), '_/..'));
  const placeByName = namePlacer(tree, root);
  const sightings = new Map<string, Sighting[]>();

  for (const { report, run } of reports) {
    const paths = report.groups.flatMap(({ owner }) => (owner?.by === 'path' ? [owner.value] : []));
    const fitPath = pathFitter(paths, tree, root);
    const placed = report.groups.flatMap(({ owner, ...group }): Placed[] => {
      if (owner?.by === 'path') return [{ ...group, ...fitPath(owner.value) }];
      return (owner && placeByName(owner.value, group)) ?? [];
    });

    if (report.namesHelpers) placed.push(...chargedToImporters(placed, tree));

    const certain = new Set(placed.filter(isCertain).flatMap(({ files }) => files));
    for (const one of placed) {
      const { files, isStray, ...seen } = one;
      const rivals = isCertain(one) ? undefined : files;
      for (const file of files) {
        // A report that names the file in full means some other file by a shorter name.
        if (files.length > 1 && certain.has(file) && paths.length > 0) continue;
        for (const cited of tree.citationsOf(file))
          append(sightings, cited, { ...seen, run, rivals });
      }
    }
  }
  return sightings;
}

function isCertain({ files, isStray }: Placed): boolean {
  return files.length === 1 && !isStray;
}

function namePlacer(tree: Tree, root: string | undefined): Placer {
  let placers: Placer[] | undefined;
  return (name, group) => {
    // Most reports name no class or package, and need no index of them.
    placers ??= [goPlacer(tree, root), rustPlacer(tree, root)];
    for (const place of placers) {
      const placed = place(name, group);
      if (placed) return placed;
    }
    return [{ ...group, files: fitClass(composed(name), tree, root) }];
  };
}
