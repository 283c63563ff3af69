import type { Rule } from './rule.js';

export const rowDropped: Rule = {
  id: 'row-dropped',
  severity: 'CRITICAL',
  message: 'a row was dropped from a table',
  explains: ({ kind, before }) => kind === 'removed' && before.role === 'row',
};
