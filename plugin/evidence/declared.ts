import { type DeclaredTests, declaredTests } from '../repo/declared-tests.js';
import { readRepoFile } from '../repo/paths.js';
import { plainTitles } from '../repo/plain-titles.js';
import type { Repo } from '../repo/repo.js';
import { expectScripts, isScript } from '../repo/script.js';
import type { ProjectEvidence, Sighting } from './model.js';

/** What the cited test files declare, for those where that may be more than their reports show. */
export function gatherDeclared(
  repo: Repo,
  tests: string[],
  projects: ProjectEvidence[],
): Map<string, DeclaredTests> {
  const inDoubt = tests.filter((test) => {
    const sightings = projects.flatMap((project) => project.sightings.get(test) ?? []);
    return sightings.length > 0 && mayHideCases(repo, test, sightings);
  });
  expectScripts(inDoubt.length);
  return new Map(
    inDoubt.flatMap((test) => {
      const declared = declaredTests(repo, test);
      return declared ? [[test, declared]] : [];
    }),
  );
}

/** Parsing is the dearest step of a check, and has nothing to add when every title is reported. */
function mayHideCases(repo: Repo, test: string, sightings: Sighting[]): boolean {
  const titles = isScript(test) && plainTitles(readRepoFile(repo, test) ?? '');
  return !titles || !sightings.every((sighting) => showsAll(sighting, titles));
}

function showsAll({ cases, run }: Sighting, titles: Set<string>): boolean {
  // Under a filter, or in several browsers, the source is asked more than for its titles.
  if (run.filtered || cases.some(({ on }) => on !== cases[0]?.on)) return false;
  const unseen = new Set(titles);
  for (const { title } of cases) unseen.delete(title);
  return unseen.size === 0;
}
