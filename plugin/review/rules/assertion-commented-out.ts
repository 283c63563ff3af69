import type { Rule } from './rule.js';

export const assertionCommentedOut: Rule = {
  id: 'assertion-commented-out',
  severity: 'CRITICAL',
  message: 'an assertion was commented out',
  explains({ kind, before, around: { file } }) {
    if (kind !== 'removed' || !before.assertion) return false;
    const code = file.approvedText.slice(before.node.start, before.node.end);
    return lettersOf(file.comments).includes(lettersOf(code));
  },
};

function lettersOf(text: string): string {
  return text.replace(/\W/g, '');
}
