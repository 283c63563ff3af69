import type { Step } from '../outline/step.js';
import type { Rule } from './rule.js';

export const tagChanged: Rule = {
  id: 'tag-changed',
  severity: 'LOW',
  message: 'a tag or annotation changed',
  explains: ({ before, after }) => [before, after].every((step) => !step || isTag(step)),
};

function isTag({ setting = '', calls, effects }: Step): boolean {
  return /^(tags?|annotation)$/.test(setting) && calls.length + effects.length === 0;
}
