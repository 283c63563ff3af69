import { ofAssertions, type Rule } from './rule.js';

export const assertionNegated: Rule = {
  id: 'assertion-negated',
  severity: 'CRITICAL',
  message: 'an assertion was negated',
  explains: ofAssertions((before, after) => {
    const flips = before.negated !== after.negated && before.matcher === after.matcher;
    const isInverted = after.subject.text === `UnaryExpression("!",${before.subject.text},true)`;
    const swapsOutcome = [before.manner, after.manner].sort().join() === 'rejects,resolves';
    return flips || isInverted || swapsOutcome;
  }),
};
