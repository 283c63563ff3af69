import { claimsOfKind, pathOf } from '../ledger/claims.js';
import type { Loss, SymbolClaim } from '../ledger/types.js';
import { type Ancestry, traceCommits } from './commits.js';
import { nearMatcher } from './near-match.js';
import { type Lookup, lookUp, readRepoFile } from './paths.js';
import type { Checkout, Repo } from './repo.js';
import { findSymbol, type Sighting } from './symbols.js';

/** What the checkout says about everything that some losses cite. */
export interface RepoFacts {
  git?: Checkout;
  paths: Map<string, PathFact>;
  symbols: Map<SymbolClaim, Sighting>;
  commits: Map<string, Ancestry>;
}

export interface PathFact {
  found: Lookup['found'];
  nearMatch?: string;
}

export async function gatherFacts(repo: Repo, losses: Loss[]): Promise<RepoFacts> {
  const hashes = new Set(claimsOfKind(losses, 'commit').map(({ commit }) => commit));
  const commits = traceCommits(repo, [...hashes]);

  const paths = new Map<string, PathFact>();
  let findNearMatch: ReturnType<typeof nearMatcher> | undefined;
  for (const path of losses
    .flatMap(({ claims }) => claims)
    .flatMap((claim) => pathOf(claim) ?? [])) {
    const { found } = lookUp(repo, path);
    if (found === 'nothing') findNearMatch ??= nearMatcher(repo.files);
    paths.set(path, { found, nearMatch: found === 'nothing' ? findNearMatch?.(path) : undefined });
  }

  const symbols = new Map(
    claimsOfKind(losses, 'symbol').map((claim) => [
      claim,
      findSymbol(claim.symbol, claim.file, readRepoFile(repo, claim.file) ?? ''),
    ]),
  );
  return { git: repo.git, paths, symbols, commits: await commits };
}
