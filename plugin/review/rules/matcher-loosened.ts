import { implies } from '../diff/strictness.js';
import type { Rule } from './rule.js';

export const matcherLoosened: Rule = {
  id: 'matcher-loosened',
  severity: 'SUSPICIOUS',
  message: 'a matcher became looser',
  explains: ({ kind, before, after }) =>
    kind === 'changed' &&
    !!before.assertion &&
    !!after.assertion &&
    implies(before.assertion, after.assertion),
};
