import { ofAssertions, type Rule } from './rule.js';

export const expectedChanged: Rule = {
  id: 'expected-changed',
  severity: 'SUSPICIOUS',
  message: 'an expected value changed',
  explains: ofAssertions((before, after) => before.expected.text !== after.expected.text),
};
