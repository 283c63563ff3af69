import type { DefectProof, Kill } from '../proof/types.js';
import { titleKey } from '../reports/titles.js';
import type { ClaimResult } from './types.js';

/** One killed mutant for each cited path, from a report that still matches if there is one. */
export function killedMutants(kills: Kill[], claims: ClaimResult[]): DefectProof[] {
  const chosen = new Map<string, Kill>();
  for (const kill of kills.filter((kill) => isByCitedCase(kill, claims))) {
    const earlier = chosen.get(kill.cited);
    if (!earlier || (earlier.changed && !kill.changed)) chosen.set(kill.cited, kill);
  }
  return [...chosen.values()].map(({ mutator, line, file, excerpt, killer, changed }) => ({
    name: `${mutator} mutant on line ${line}`,
    source: 'mutation',
    status: changed ? 'STALE' : 'PROVEN',
    detail: `a cited test killed it${changed ? `, but ${changed} has changed since` : ''}`,
    file,
    excerpt,
    caughtBy: killer,
  }));
}

/** The claim's own cases give the full titles that a mutation report uses. */
function isByCitedCase({ claim, killer }: Kill, claims: ClaimResult[]): boolean {
  if (claim.case === undefined) return true;
  const cases = claims.find((result) => result.claim === claim)?.cases ?? [];
  return cases.some(({ title }) => titleKey(title) === titleKey(killer));
}
