import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import type { Loss } from '../ledger/types.js';
import { lookUp, readRepoFile } from '../repo/paths.js';
import type { Repo } from '../repo/repo.js';
import type { Snapshot, Terms, TestContent } from './records/record.js';

/** What a loss promises, without the line numbers that any edit to the page would shift. */
export function termsOf({ title, claims, breaks, accepted }: Loss): Terms {
  return {
    title,
    claims: claims.map(({ line, ...claim }) => claim),
    breaks: breaks.map(({ line, ...defect }) => defect),
    accepted,
  };
}

export function testsOf({ claims }: Pick<Terms, 'claims'>): string[] {
  return [...new Set(claims.flatMap((claim) => (claim.kind === 'test' ? claim.test : [])))];
}

/** A test file as it is now, with the given snapshot files. Nothing if it is gone. */
export function readTest(repo: Repo, file: string, snapshots: string[]): TestContent | undefined {
  const text = readRepoFile(repo, file);
  if (text === undefined) return undefined;
  return {
    text: withUnixLines(text),
    snapshots: snapshots.flatMap((path) => readSnapshot(repo, path) ?? []),
  };
}

export function isSameTest(a: TestContent, b: TestContent): boolean {
  return a.text === b.text && JSON.stringify(a.snapshots) === JSON.stringify(b.snapshots);
}

/** Only a runner's own snapshot file can be compared entry by entry, so only its text is kept. */
function readSnapshot(repo: Repo, file: string): Snapshot | undefined {
  const lookup = lookUp(repo, file);
  if (lookup.found !== 'file') return undefined;
  if (/\.snap(shot)?$/.test(file)) {
    return { file, text: withUnixLines(readRepoFile(repo, file) ?? '') };
  }
  const bytes = withUnixLines(readFileSync(lookup.absolute, 'latin1'));
  return { file, digest: createHash('sha256').update(bytes, 'latin1').digest('hex') };
}

function withUnixLines(text: string): string {
  return text.replaceAll('\r\n', '\n');
}
