import type { Rule } from './rule.js';

export const expectedChanged: Rule = {
  id: 'expected-changed',
  severity: 'SUSPICIOUS',
  message: 'an expected value changed',
  explains: ({ kind, before, after }) =>
    kind === 'changed' && before.assertion?.expected.text !== after.assertion?.expected.text,
};
