import { implies } from '../diff/strictness.js';
import { ofAssertions, type Rule } from './rule.js';

export const matcherLoosened: Rule = {
  id: 'matcher-loosened',
  severity: 'SUSPICIOUS',
  message: 'a matcher became looser',
  explains: ofAssertions((before, after) => implies(before, after)),
};
