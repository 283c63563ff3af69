import { citedSources, type Evidence } from '../evidence/gather.js';
import { pathFitter } from '../evidence/place-paths.js';
import { Tree } from '../evidence/tree.js';
import { claimsOfKind } from '../ledger/claims.js';
import type { Loss, TestClaim } from '../ledger/types.js';
import { lookUp } from '../repo/paths.js';
import type { Repo } from '../repo/repo.js';
import type { Mutant, MutationReport } from '../reports/mutation.js';
import { digestOf, fileDigest } from './digests.js';
import type { Kill } from './types.js';

/** A mutation report's files, by their paths in the repo. */
interface PlacedReport {
  files: Map<string, MutationReport['files'][number]>;
  testFiles: Map<string, MutationReport['testFiles'][number]>;
}

const placedReports = new WeakMap<MutationReport, PlacedReport>();
const EXCERPT_LENGTH = 600;

/** For each test of each cited test file, the first mutant that it killed in each cited file. */
export function killsFor(loss: Loss, repo: Repo, evidence: Evidence): Kill[] {
  // A mutation report does not say under which runner project a test ran.
  const claims = claimsOfKind([loss], 'test').filter(({ on }) => !on);
  return claims.flatMap((claim) =>
    (evidence.projects.get(claim.project)?.mutationReports ?? []).flatMap((report) =>
      [...new Set(citedSources(loss))].flatMap((cited) =>
        killsIn(place(report, repo), claim, cited, repo),
      ),
    ),
  );
}

function killsIn(report: PlacedReport, claim: TestClaim, cited: string, repo: Repo): Kill[] {
  const testFile = report.testFiles.get(claim.test);
  if (!testFile) return [];
  const changed = (path: string, source: string | null | undefined): string | undefined =>
    typeof source === 'string' && digestOf(source) !== fileDigest(repo, path) ? path : undefined;
  const folder = cited.replace(/\/?$/, '/');
  const files =
    lookUp(repo, cited).found === 'folder'
      ? [...report.files.keys()].filter((file) => file.startsWith(folder))
      : [cited];

  return files.flatMap((file) => {
    const { source, mutants } = report.files.get(file) ?? { source: '', mutants: [] };
    const killers = new Map(testFile.tests.map(({ id, name }) => [id, name]));
    const found: Omit<Kill, 'changed'>[] = [];
    for (const mutant of mutants) {
      for (const id of mutant.killedBy) {
        const killer = killers.get(id);
        if (killer === undefined) continue;
        killers.delete(id);
        const { mutatorName: mutator, location } = mutant;
        const excerpt = excerptOf(mutant, source);
        found.push({ claim, killer, cited, file, mutator, line: location.start.line, excerpt });
      }
    }
    if (found.length === 0) return [];
    const change = changed(file, source) ?? changed(claim.test, testFile.source);
    return found.map((kill) => ({ ...kill, changed: change }));
  });
}

function place(report: MutationReport, repo: Repo): PlacedReport {
  const known = placedReports.get(report);
  if (known) return known;

  // Its own root tells one package's `lib/a.js` from another's.
  const inFull = (path: string): string =>
    report.projectRoot ? `${report.projectRoot}/${path}` : path;
  const paths = [...report.files, ...report.testFiles].flatMap(({ path }) => [inFull(path), path]);
  const fitPath = pathFitter(paths, new Tree(repo, repo.files));
  const byPath = <File extends { path: string }>(files: File[]): Map<string, File> =>
    new Map(
      files.flatMap((file) => {
        const fits = [fitPath(inFull(file.path)), fitPath(file.path)];
        const path = fits.find(({ files, isStray }) => files.length === 1 && !isStray)?.files[0];
        return path === undefined ? [] : [[path, file] as const];
      }),
    );
  const placed = { files: byPath(report.files), testFiles: byPath(report.testFiles) };
  placedReports.set(report, placed);
  return placed;
}

function excerptOf(
  { location: { start, end }, replacement }: Mutant,
  source: string,
): Kill['excerpt'] {
  const lines = source.split(/\r?\n/, end.line).slice(start.line - 1);
  const last = lines.pop()?.slice(0, end.column - 1) ?? '';
  const before = [...lines, last].join('\n').slice(start.column - 1);
  // A mutant may empty a function of any length.
  const cut = (code: string): string =>
    code.length > EXCERPT_LENGTH ? `${code.slice(0, EXCERPT_LENGTH)}…` : code;
  return { before: cut(before), after: cut(replacement ?? '') };
}
