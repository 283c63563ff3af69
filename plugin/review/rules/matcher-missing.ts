import { ofAssertions, type Rule } from './rule.js';

export const matcherMissing: Rule = {
  id: 'matcher-missing',
  severity: 'CRITICAL',
  message: 'an assertion was left without a matcher',
  explains: ofAssertions((before, after) => !!before.matcher && !after.matcher),
};
