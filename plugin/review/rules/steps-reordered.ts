import type { Rule } from './rule.js';

export const stepsReordered: Rule = {
  id: 'steps-reordered',
  severity: 'SUSPICIOUS',
  message: 'steps that may depend on their order were reordered',
  explains: ({ kind }) => kind === 'reordered',
};
