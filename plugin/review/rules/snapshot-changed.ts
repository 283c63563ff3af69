import { ofAssertions, type Rule } from './rule.js';

export const snapshotChanged: Rule = {
  id: 'snapshot-changed',
  severity: 'SUSPICIOUS',
  message: 'an inline snapshot changed',
  explains: ofAssertions(
    (before, after) =>
      !!before.matcher?.endsWith('InlineSnapshot') && before.expected.text !== after.expected.text,
  ),
};
