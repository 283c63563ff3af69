import { placeOf } from '../outline/step.js';
import type { Rule } from './rule.js';

export const assertionConditional: Rule = {
  id: 'assertion-conditional',
  severity: 'CRITICAL',
  message: 'an assertion was moved to where it may not run',
  explains({ kind, after, around }) {
    if (kind !== 'moved' || !after.assertion) return false;
    const { parent } = placeOf(after);
    return !!parent && !around.kept.has(parent);
  },
};
