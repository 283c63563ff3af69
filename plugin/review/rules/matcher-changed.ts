import type { Rule } from './rule.js';

export const matcherChanged: Rule = {
  id: 'matcher-changed',
  severity: 'SUSPICIOUS',
  message: 'a matcher changed',
  explains: ({ before, after }) =>
    !!before?.assertion &&
    !!after?.assertion &&
    before.assertion.matcher !== after.assertion.matcher,
};
