import type { Step } from '../outline/step.js';
import type { Rule } from './rule.js';

export const awaitMissing: Rule = {
  id: 'await-missing',
  severity: 'CRITICAL',
  message: 'an assertion or step is no longer awaited',
  explains: ({ kind, before, after }) =>
    kind === 'changed' && isAwaited(before) && !isAwaited(after),
};

function isAwaited({ assertion, awaits, returns }: Step): boolean {
  return Boolean(assertion?.awaited || awaits || returns);
}
