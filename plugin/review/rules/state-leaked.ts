import type { Rule } from './rule.js';

export const stateLeaked: Rule = {
  id: 'state-leaked',
  severity: 'SUSPICIOUS',
  message: 'new code elsewhere in the file changes something that is relied on',
  explains: ({ kind }) => kind === 'leaked',
};
