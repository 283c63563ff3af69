import type { Assertion } from '../outline/assertion.js';
import { ofAssertions, type Rule } from './rule.js';

const VAGUE = /^(toBeDefined|toBeTruthy|toBeFalsy|ok|exist)$/;

export const matcherGutted: Rule = {
  id: 'matcher-gutted',
  severity: 'CRITICAL',
  message: 'a matcher gave way to one that accepts almost anything',
  explains: ofAssertions((before, after) => isVague(after) && !isVague(before)),
};

function isVague({ matcher = '', negated, expected }: Assertion): boolean {
  if (negated) return /^toBe(Null|Undefined)$/.test(matcher);
  return VAGUE.test(matcher) || /^CallExpression\(member\(expect,"any(thing)?"/.test(expected.text);
}
