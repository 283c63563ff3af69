import { does, subtreeOf } from '../outline/step.js';
import type { Rule } from './rule.js';

const SKIPS = /^(skip|skipIf|runIf|if|todo|todoIf|fails|failsIf|failingIf|conditional)$/;

export const caseSkipped: Rule = {
  id: 'case-skipped',
  severity: 'CRITICAL',
  message: 'a skip, or a condition on running, was added',
  explains: ({ kind, after }) =>
    (kind === 'added' || kind === 'changed') &&
    (SKIPS.test(after.setting ?? '') || subtreeOf(after).some((it) => does(it, 'skip'))),
};
