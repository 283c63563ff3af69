import type { Rule } from './rule.js';

export const awaitMissing: Rule = {
  id: 'await-missing',
  severity: 'CRITICAL',
  message: 'an assertion is no longer awaited',
  explains: ({ before, after }) =>
    !!before?.assertion?.awaited && after?.assertion?.awaited === false,
};
