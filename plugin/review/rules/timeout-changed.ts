import type { Step } from '../outline/step.js';
import type { Rule } from './rule.js';

export const timeoutChanged: Rule = {
  id: 'timeout-changed',
  severity: 'SUSPICIOUS',
  message: 'a timeout changed, which can hide a hang',
  explains: ({ before, after }) => [before, after].every((step) => !step || setsTimeout(step)),
};

function setsTimeout({ setting, calls }: Step): boolean {
  return setting === 'timeout' || /^(this\.timeout|(jest|test)\.setTimeout)$/.test(calls[0] ?? '');
}
