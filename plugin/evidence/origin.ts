import { earlierOf, momentOf } from '../reports/moment.js';
import type { Moment } from '../reports/types.js';
import type { SourceFile } from '../sources/types.js';
import type { Origin } from './model.js';
import type { Run } from './types.js';

/** What a report or light says of itself, filled in from its source. */
export function originOf(file: SourceFile, startedAt?: Moment, commit?: string | null): Origin {
  const { modifiedAt, provenance } = file;
  return {
    // A file's own time may be any at all, such as 1980 in a reproducible archive.
    startedAt:
      startedAt ??
      (modifiedAt === undefined ? momentOf(provenance?.startedAt) : { at: modifiedAt, slack: 0 }),
    commits: [provenance?.commit, commit].flatMap((named) =>
      named && /^[\da-f]{7,64}$/i.test(named) ? [named.toLowerCase()] : [],
    ),
    provenance,
  };
}

/** The oldest of them, as results show it. */
export function oldestRun(origins: readonly Origin[]): Run | undefined {
  let oldest = origins[0];
  for (const origin of origins) {
    if (earlierOf(oldest?.startedAt, origin.startedAt) !== oldest?.startedAt) oldest = origin;
  }
  if (!oldest) return undefined;
  const { startedAt, commits, provenance } = oldest;
  return {
    startedAt: startedAt && new Date(startedAt.at).toISOString(),
    commit: commits[0],
    provenance,
  };
}
