import type { Surroundings } from '../diff/edit.js';
import { onlyObserves, withHelpers } from '../diff/observing.js';
import { isHook, isInert, type Step, subtreeOf } from '../outline/step.js';
import type { Rule } from './rule.js';

/** These reach back to code that has already run, or to the whole file. */
const OUTREACHING = /^(mock|reconfigure|skip|retry)$/;

/** New code that cannot make an approved assertion easier to pass. */
export const pureAddition: Rule = {
  id: 'pure-addition',
  severity: 'SAFE',
  message: 'a check was added',
  explains({ kind, after, around }) {
    if (kind !== 'added') return false;
    if (after.role === 'setting') return after.setting === 'fixture';
    const steps = subtreeOf(after);
    if (steps.some((step) => around.kept.has(step) || endsCase(step))) return false;
    if (isInert(after)) return after.declares.every((it) => around.renaming.isNew(it));

    const effects = withHelpers(steps, around).flatMap((step) => step.effects);
    if (effects.some(({ does }) => OUTREACHING.test(does))) return false;
    if (isFinalHook(after) && effects.every(({ does }) => does === 'restore')) return true;
    return comesLast(after, around) || (!isTried(after) && onlyObserves(after, around));
  },
};

/** After every approved step of the case, it can disturb none of them. */
function comesLast(step: Step, { kept, trace }: Surroundings): boolean {
  // A case that ends by a callback has steps that run later than they are written.
  if (step.parent?.role !== 'case' || trace.some(endsCase)) return false;
  const siblings = step.parent.children;
  return siblings
    .slice(siblings.indexOf(step))
    .flatMap(subtreeOf)
    .every((it) => !kept.has(it));
}

function isFinalHook(step: Step): boolean {
  return isHook(step) && /after(All)?$/.test(step.calls[0] ?? '');
}

/** It calls or hands on the case's own callback, perhaps before the assertions have run. */
function endsCase({ role, calls, mentions, shape }: Step): boolean {
  if (role !== 'statement') return false;
  const callsParameter = /^\w+$/.test(calls[0] ?? '') && mentions[0]?.kind === 'parameter';
  const namesDone = shape.nodes.some((node) => node.type === 'Identifier' && node.name === 'done');
  return callsParameter || (namesDone && mentions.some(({ kind }) => kind === 'parameter'));
}

/** Inside an approved `try`, anything that throws cuts short what follows it. */
function isTried({ parent, block }: Step): boolean {
  if (!parent) return false;
  return (parent.node.type === 'TryStatement' && block.startsWith('block')) || isTried(parent);
}
