import { groupBy } from '../group-by.js';
import { claimsOfKind } from '../ledger/claims.js';
import type { Loss, TestClaim } from '../ledger/types.js';

/** What one run of one runner puts to the test: a project's cited tests, or a light. */
export interface Guard {
  /** The name of its runner. */
  name: string;
  /** Empty for a light. */
  claims: TestClaim[];
  /** The cited test files, sorted. */
  files: string[];
}

export function guardsOf(loss: Loss): Guard[] {
  const tests = claimsOfKind([loss], 'test');
  const projects = [...groupBy(tests, ({ project }) => project)].map(([name, claims]) => {
    return { name, claims, files: [...new Set(claims.map(({ test }) => test))].sort() };
  });
  const lights = new Set(claimsOfKind([loss], 'light').map(({ light }) => light));
  return [...projects, ...[...lights].map((name) => ({ name, claims: [], files: [] }))];
}

/** Equal for guards that run the same command, and so share a baseline. */
export function keyOf({ name, files }: Guard): string {
  return JSON.stringify([name, files]);
}
