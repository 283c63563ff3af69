import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { glob } from 'tinyglobby';
import { pathOf } from '../ledger/claims.js';
import type { Ledger } from '../ledger/types.js';
import type { Settings } from '../settings.js';
import { pathsToWatch } from '../sources/path.js';

/**
 * Changes whenever a file that the verdicts depend on does. It is polled, because watchers lose
 * track of a folder that is deleted and made again, which is what test runs do to their reports.
 */
export async function fingerprintOfFiles(
  ledgers: Ledger[],
  others: string[],
  settings: Settings,
): Promise<string> {
  const sources = [...settings.projects.values()].flatMap(({ sources }) => sources);
  const repos = [...new Set(ledgers.map(({ repo }) => repo))];
  const found = await Promise.all([
    ...sources.map(pathsToWatch),
    ...repos.map((repo) => glob('**', { cwd: join(repo, '.ledgerlight'), absolute: true })),
  ]);

  const paths = new Set([
    ...found.flat(),
    ...ledgers.flatMap(filesOf),
    ...others,
    ...settings.reviewers,
  ]);
  const states = await Promise.all([...paths].sort().map(stateOf));
  return states.join('\n');
}

function filesOf({ path, repo, losses }: Ledger): string[] {
  const cited = losses.flatMap(({ claims, breaks }) => [
    ...claims.flatMap((claim) => pathOf(claim) ?? []),
    ...breaks.map(({ file }) => file),
  ]);
  return [path, ...cited.map((file) => join(repo, file))];
}

async function stateOf(path: string): Promise<string> {
  const stats = await stat(path).catch(() => undefined);
  // The change time moves even when a copy keeps the size and the modification time.
  return `${path} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
}
