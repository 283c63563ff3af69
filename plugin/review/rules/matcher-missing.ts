import type { Rule } from './rule.js';

export const matcherMissing: Rule = {
  id: 'matcher-missing',
  severity: 'CRITICAL',
  message: 'an assertion was left without a matcher',
  explains: ({ before, after }) =>
    !!before?.assertion?.matcher && !!after?.assertion && !after.assertion.matcher,
};
