import type { Rule } from './rule.js';

const INCIDENTAL = /^(timeout|tags?|annotation)$/;

export const settingChanged: Rule = {
  id: 'setting-changed',
  severity: 'LOW',
  message: 'a timeout, tag or annotation changed',
  explains: ({ before, after }) =>
    [before, after].every(
      (step) =>
        !step ||
        (INCIDENTAL.test(step.setting ?? '') && step.calls.length + step.effects.length === 0),
    ),
};
