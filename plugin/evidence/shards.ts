import { append } from '../group-by.js';
import type { Shard } from '../reports/types.js';
import type { SuppliedRun } from './vouching.js';

/** Marks each run that lacks some of its shards. */
export function markMissingShards(runs: SuppliedRun[]): void {
  const legs = new Map<string, (SuppliedRun & { shard: Shard })[]>();
  for (const run of runs) {
    const { shard } = run.report;
    if (shard) append(legs, shard.leg, { ...run, shard });
  }
  for (const leg of legs.values()) {
    const copies = new Map<number, number>();
    for (const { shard } of leg) copies.set(shard.current, (copies.get(shard.current) ?? 0) + 1);
    // Legs that look alike still show in the count: two first shards need two of every other.
    const total = (leg[0]?.shard.total ?? 0) * Math.max(...copies.values());
    const missing = total - leg.length;
    if (missing > 0) for (const { run } of leg) run.missingShards = { missing, total };
  }
}
