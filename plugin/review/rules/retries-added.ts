import { does } from '../outline/step.js';
import type { Rule } from './rule.js';

export const retriesAdded: Rule = {
  id: 'retries-added',
  severity: 'CRITICAL',
  message: 'retries were added or changed',
  explains({ kind, after }) {
    if (kind !== 'added' && kind !== 'changed') return false;
    const configures =
      after.calls[0]?.endsWith('.configure') && after.shape.text.includes('"retries"');
    return configures || does(after, 'retry') || /^retr(y|ies)$/.test(after.setting ?? '');
  },
};
