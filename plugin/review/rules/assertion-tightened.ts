import type { Rule } from './rule.js';

export const assertionTightened: Rule = {
  id: 'assertion-tightened',
  severity: 'LOW',
  message: 'an assertion became stricter',
  explains: ({ kind }) => kind === 'tightened',
};
