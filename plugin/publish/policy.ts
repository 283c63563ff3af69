import type { CaseResult } from '../evidence/types.js';
import { pathOf } from '../ledger/claims.js';
import { lookUp, relativePath } from '../repo/paths.js';
import type { Repo } from '../repo/repo.js';
import { fileUrlAt } from '../sources/browse.js';
import type { LedgerResult, LossResult } from '../verdict/types.js';
import { casesForPanel } from './cases.js';
import { type Scrubber, scrubberFor } from './scrub.js';

/** How much of one ledger's results is shown. */
export interface Policy {
  failureMessages: boolean;
  sourceExcerpts: boolean;
  scrub: Scrubber;
  /** The web address of a cited file, if it has one. */
  linkTo(path: string): string | undefined;
  /** The cases to show for one of a loss's claims. */
  chooseCases(cases: CaseResult[], loss: LossResult): CaseResult[];
}

export type Links = Policy['linkTo'];

type Consents = Pick<Policy, 'failureMessages' | 'sourceExcerpts'>;

export function policyFor(result: LedgerResult, options: Consents, linkTo: Links): Policy {
  const cited = result.losses.flatMap(({ claims }) =>
    claims.flatMap(({ claim }) => pathOf(claim) ?? []),
  );
  return {
    failureMessages: options.failureMessages,
    sourceExcerpts: options.sourceExcerpts,
    scrub: scrubberFor(result.ledger.repo, cited),
    linkTo,
    chooseCases: casesForPanel,
  };
}

/** A path that is missing, or outside the repo, gets no link. */
export async function linksInto(repo: Repo): Promise<Links> {
  const urlOf = await fileUrlAt(repo);
  if (!urlOf) return () => undefined;
  return (path) => {
    const lookup = lookUp(repo, path);
    return 'absolute' in lookup ? urlOf(relativePath(repo.root, lookup.absolute)) : undefined;
  };
}
