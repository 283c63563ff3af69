import type { CaseResult } from '../evidence/types.js';
import type { LossResult } from '../verdict/types.js';

const ON_A_PANEL = 3;
const ON_A_LOSS_PAGE = 300;

/** A ledger's data holds every loss, so each claim keeps only a few cases that did not pass. */
export function casesForPanel(cases: CaseResult[]): CaseResult[] {
  const troubled = cases.filter(({ status }) => status !== 'passed');
  return mostTelling(troubled, ON_A_PANEL);
}

/** The page's allowance is shared between the claims that have cases. */
export function casesForLossPage(cases: CaseResult[], { claims }: LossResult): CaseResult[] {
  const sharers = claims.filter((claim) => claim.cases?.length).length;
  return mostTelling(cases, Math.max(ON_A_PANEL, Math.floor(ON_A_LOSS_PAGE / sharers)));
}

/** Failed before skipped before passed, and otherwise in the report's order. */
function mostTelling(cases: CaseResult[], limit: number): CaseResult[] {
  return ['failed', 'skipped', 'passed']
    .flatMap((wanted) => cases.filter(({ status }) => status === wanted))
    .slice(0, limit);
}
