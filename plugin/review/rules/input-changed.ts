import type { Rule } from './rule.js';

export const inputChanged: Rule = {
  id: 'input-changed',
  severity: 'SUSPICIOUS',
  message: 'an input changed',
  explains({ kind, before, after }) {
    if (kind !== 'changed') return false;
    if (before.assertion) return before.assertion.subject.text !== after.assertion?.subject.text;
    const isSameCall = before.calls.length > 0 && before.calls[0] === after.calls[0];
    return before.role === 'row' || before.role === 'declaration' || isSameCall;
  },
};
