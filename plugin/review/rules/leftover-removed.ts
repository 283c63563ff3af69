import { ancestorsOf, isInert, isLogging } from '../outline/step.js';
import type { Rule } from './rule.js';

export const leftoverRemoved: Rule = {
  id: 'leftover-removed',
  severity: 'SAFE',
  message: 'logging, or a declaration that nothing reads, was removed',
  explains({ kind, before, around: { renaming } }) {
    if (kind !== 'removed' || before.assertion) return false;
    // Whatever used it has been edited too, and is judged on its own.
    const isUnused = [before, ...ancestorsOf(before)].some(
      (step) => isInert(step) && step.declares.every((it) => !renaming.successorOf(it)),
    );
    return isLogging(before) || isUnused;
  },
};
