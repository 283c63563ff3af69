import { ancestorsOf } from '../outline/step.js';
import type { Rule } from './rule.js';

export const assertionSwallowed: Rule = {
  id: 'assertion-swallowed',
  severity: 'CRITICAL',
  message: 'an assertion was wrapped in something that swallows its failure',
  explains({ before, after, around }) {
    if (!before?.assertion || !after?.assertion) return false;
    const isCaught = ({ matcher }: { matcher?: string }): boolean => matcher === 'catch';
    if (isCaught(after.assertion) && !isCaught(before.assertion)) return true;
    return ancestorsOf(after).some(
      (step) => step.node.type === 'TryStatement' && !around.kept.has(step),
    );
  },
};
