import type { Rule } from './rule.js';

export const assertionNegated: Rule = {
  id: 'assertion-negated',
  severity: 'CRITICAL',
  message: 'an assertion was negated',
  explains({ before, after }) {
    const [old, now] = [before?.assertion, after?.assertion];
    if (!old || !now) return false;
    const isInverted = now.subject.text === `UnaryExpression("!",${old.subject.text},true)`;
    const swapsOutcome = [old.manner, now.manner].sort().join() === 'rejects,resolves';
    return (
      (old.negated !== now.negated && old.matcher === now.matcher) || isInverted || swapsOutcome
    );
  },
};
