import { subtreeOf } from '../outline/step.js';
import type { Rule } from './rule.js';

export const earlyExit: Rule = {
  id: 'early-exit',
  severity: 'CRITICAL',
  message: 'a way out was added, which can leave assertions unreached',
  explains: ({ kind, after }) =>
    kind === 'added' &&
    subtreeOf(after).some(({ node }) => /^(Return|Break|Continue)Statement$/.test(node.type)),
};
