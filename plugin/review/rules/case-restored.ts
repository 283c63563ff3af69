import { does } from '../outline/step.js';
import type { Rule } from './rule.js';

const EXCUSES = /^(skip|skipIf|runIf|if|todo|only|retry|retries|conditional)$/;

export const caseRestored: Rule = {
  id: 'case-restored',
  severity: 'SAFE',
  message: 'a skip or a retry was taken away',
  explains: ({ kind, before }) =>
    kind === 'removed' &&
    (EXCUSES.test(before.setting ?? '') || does(before, 'skip') || does(before, 'retry')),
};
