import type { Assertion } from '../outline/assertion.js';
import { ofAssertions, type Rule } from './rule.js';

export const tautology: Rule = {
  id: 'tautology',
  severity: 'CRITICAL',
  message: 'an assertion became one that cannot fail',
  explains: ofAssertions((before, after) => cannotFail(after) && !cannotFail(before)),
};

function cannotFail({ subject, expected }: Assertion): boolean {
  const isConstant =
    subject.nodes.length > 0 &&
    [...subject.nodes, ...expected.nodes].every(({ type }) => type !== 'Identifier');
  const isItself =
    subject.text === expected.text &&
    subject.bindings.every((binding, index) => binding === expected.bindings[index]);
  return isConstant || isItself;
}
