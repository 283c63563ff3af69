import type { Rule } from './rule.js';

export const snapshotChanged: Rule = {
  id: 'snapshot-changed',
  severity: 'SUSPICIOUS',
  message: 'an inline snapshot changed',
  explains: ({ kind, before, after }) =>
    kind === 'changed' &&
    !!before.assertion?.matcher?.endsWith('InlineSnapshot') &&
    before.assertion.expected.text !== after.assertion?.expected.text,
};
