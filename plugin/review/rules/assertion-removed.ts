import type { Rule } from './rule.js';

export const assertionRemoved: Rule = {
  id: 'assertion-removed',
  severity: 'CRITICAL',
  message: 'an assertion was removed',
  explains: ({ kind, before }) => kind === 'removed' && before.role === 'assertion',
};
