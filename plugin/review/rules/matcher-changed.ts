import { ofAssertions, type Rule } from './rule.js';

export const matcherChanged: Rule = {
  id: 'matcher-changed',
  severity: 'SUSPICIOUS',
  message: 'a matcher changed',
  explains: ofAssertions((before, after) => before.matcher !== after.matcher),
};
