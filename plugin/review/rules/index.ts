import type { Edit } from '../diff/edit.js';
import { assertionCommentedOut } from './assertion-commented-out.js';
import { assertionConditional } from './assertion-conditional.js';
import { assertionNegated } from './assertion-negated.js';
import { assertionRemoved } from './assertion-removed.js';
import { assertionSwallowed } from './assertion-swallowed.js';
import { assertionTightened } from './assertion-tightened.js';
import { awaitMissing } from './await-missing.js';
import { caseRestored } from './case-restored.js';
import { caseSkipped } from './case-skipped.js';
import { earlyExit } from './early-exit.js';
import { expectedChanged } from './expected-changed.js';
import { inputChanged } from './input-changed.js';
import { leftoverRemoved } from './leftover-removed.js';
import { matcherChanged } from './matcher-changed.js';
import { matcherGutted } from './matcher-gutted.js';
import { matcherLoosened } from './matcher-loosened.js';
import { matcherMissing } from './matcher-missing.js';
import { mockAdded } from './mock-added.js';
import { pureAddition } from './pure-addition.js';
import { retriesAdded } from './retries-added.js';
import { rowDropped } from './row-dropped.js';
import type { Rule } from './rule.js';
import { snapshotChanged } from './snapshot-changed.js';
import { sourceMocked } from './source-mocked.js';
import { stateLeaked } from './state-leaked.js';
import { stepsReordered } from './steps-reordered.js';
import { tagChanged } from './tag-changed.js';
import { tautology } from './tautology.js';
import { timeoutChanged } from './timeout-changed.js';

/** The first that explains an edit grades it. */
const RULES: Rule[] = [
  assertionTightened,
  tagChanged,
  timeoutChanged,
  caseRestored,
  leftoverRemoved,
  caseSkipped,
  retriesAdded,
  pureAddition,
  sourceMocked,
  mockAdded,
  stateLeaked,
  stepsReordered,
  earlyExit,
  assertionCommentedOut,
  assertionRemoved,
  assertionSwallowed,
  assertionConditional,
  matcherMissing,
  awaitMissing,
  assertionNegated,
  tautology,
  matcherGutted,
  matcherLoosened,
  matcherChanged,
  snapshotChanged,
  expectedChanged,
  rowDropped,
  inputChanged,
];

const UNEXPLAINED: Omit<Rule, 'explains'> = {
  id: 'unexplained',
  severity: 'SUSPICIOUS',
  message: 'code changed in a way that no rule explains',
};

export function ruleFor(edit: Edit): Omit<Rule, 'explains'> {
  return RULES.find((rule) => rule.explains(edit)) ?? UNEXPLAINED;
}
