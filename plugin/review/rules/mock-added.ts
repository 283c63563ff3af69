import { does, subtreeOf } from '../outline/step.js';
import type { Rule } from './rule.js';

export const mockAdded: Rule = {
  id: 'mock-added',
  severity: 'SUSPICIOUS',
  message: 'a mock or stub was added',
  explains: ({ kind, after }) =>
    (kind === 'added' || kind === 'leaked') &&
    subtreeOf(after).some((step) => does(step, 'mock') || does(step, 'stub')),
};
