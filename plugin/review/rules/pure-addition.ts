import type { Surroundings } from '../diff/edit.js';
import type { Binding } from '../outline/bindings.js';
import type { Effect } from '../outline/effects.js';
import { ancestorsOf, isHook, isInert, isLogging, type Step, subtreeOf } from '../outline/step.js';
import type { Rule } from './rule.js';

/** New code that cannot make an approved assertion easier to pass. */
export const pureAddition: Rule = {
  id: 'pure-addition',
  severity: 'SAFE',
  message: 'a check was added',
  explains({ kind, after, around }) {
    if (kind !== 'added') return false;
    if (after.role === 'setting') return after.setting === 'fixture';
    const steps = subtreeOf(after);
    if (steps.some((step) => around.kept.has(step))) return false;
    if (isInert(after) && after.declares.some((it) => !around.renaming.isNew(it))) return false;
    if (isInert(after)) return true;

    const effects = withHelpers(steps, around).flatMap((step) => step.effects);
    if (effects.some(({ does }) => OUTREACHING.test(does)) || steps.some(callsDone)) return false;
    if (comesLast(after, around)) return true;
    // Inside an approved `try`, anything that throws cuts short what follows it.
    if (ancestorsOf(after).some(({ node }) => node.type === 'TryStatement')) return false;
    return (
      effects.every((effect) => isContained(effect, around)) &&
      steps.every((step) => onlyObserves(step, after, around))
    );
  },
};

/** These reach back to code that has already run, or to the whole file. */
const OUTREACHING = /^(mock|reconfigure|skip|retry)$/;
const GROUPS = /^(\w+\.(step|test)|(\w+\.)?waitFor|.*\.forEach)$/;
const CHECKS = /(^|\.)(expect|assert|check|verify)[A-Z]\w*$/;
const TIDIES = /\.((restore|clear|unstub)All\w+|useRealTimers|mockRestore)$/;

/** After every approved step of the case, it can disturb none of them. */
function comesLast(step: Step, { kept }: Surroundings): boolean {
  const siblings = step.parent?.role === 'case' ? step.parent.children : undefined;
  const later = siblings?.slice(siblings.indexOf(step)).flatMap(subtreeOf);
  return later?.every((it) => !kept.has(it)) ?? false;
}

/** Calling the case's own callback ends it, perhaps before its assertions have run. */
function callsDone({ role, calls, mentions }: Step): boolean {
  return role === 'statement' && /^\w+$/.test(calls[0] ?? '') && mentions[0]?.kind === 'parameter';
}

/** The steps, and those of every function of this file that they name. */
function withHelpers(steps: Step[], { trace }: Surroundings): Step[] {
  const all = new Set(steps);
  for (const { mentions } of all) {
    for (const binding of mentions.filter(({ kind }) => kind === 'function')) {
      const helper = trace.find(({ declares }) => declares.includes(binding));
      for (const step of helper ? subtreeOf(helper) : []) all.add(step);
    }
  }
  return [...all];
}

function isContained(effect: Effect, around: Surroundings): boolean {
  return effect.does === 'restore' || ('target' in effect && isOwn(effect.target, around));
}

/** A new variable that holds nothing of what the approved code works on. */
function isOwn(binding: Binding | undefined, around: Surroundings, seen: Binding[] = []): boolean {
  if (binding?.kind !== 'variable' || !around.renaming.isNew(binding)) return false;
  const declaration = around.trace.find(({ declares }) => declares.includes(binding));
  // A loop's counter is declared in the loop's own step.
  if (!declaration) return around.trace.some((step) => countsWith(step, binding));
  const mayAlias = declaration.calls.length === 0 || /spyOn|mocked/.test(declaration.calls.join());
  return declaration.mentions.every((it) => {
    if (it === binding || seen.includes(it) || it.kind === 'constant') return true;
    if (it.kind === 'variable' || it.kind === 'parameter') {
      return isOwn(it, around, [...seen, binding]);
    }
    return !mayAlias;
  });
}

function countsWith({ node, shape }: Step, binding: Binding): boolean {
  return node.type === 'ForStatement' && shape.bindings[0] === binding;
}

function onlyObserves(step: Step, added: Step, around: Surroundings): boolean {
  const { role, node, calls, mentions } = step;
  if (role === 'assertion' || role === 'row' || isLogging(step)) return true;
  if (role === 'declaration') {
    const isRead = step.declares.some((it) => it.mentions > 1);
    return step.declares.every((it) => around.renaming.isNew(it)) && (isRead || isInert(step));
  }
  const isHandedBack = step.returns || node.type === 'ReturnStatement';
  if (isHandedBack) return step !== added && isInCallback(step, added) && !isActing(step);
  if (/^(If|For\w*|Block)Statement$/.test(node.type)) return true;
  if (node.type !== 'ExpressionStatement') return false;

  const [call = ''] = calls;
  if (isHook(step) || GROUPS.test(call)) return step.children.length > 0;
  if (TIDIES.test(call))
    return ancestorsOf(step).some((it) => isHook(it) && /after/.test(it.calls.join()));
  if (CHECKS.test(call) || isOwn(mentions[0], around)) {
    return CHECKS.test(call) || mentions.every((it) => it.kind !== 'variable' || isOwn(it, around));
  }
  const helpers = withHelpers([step], around).slice(1);
  return mentions[0]?.kind === 'function' && helpers.length > 0 && helpers.every(isCheck);
}

/** A `return` in a new callback leaves only that callback. */
function isInCallback(step: Step, added: Step): boolean {
  const chain = ancestorsOf(step);
  return chain
    .slice(0, chain.indexOf(added) + 1)
    .some(({ shape }) => shape.nodes.some(({ type }) => type.includes('Function')));
}

/** The body of `beforeEach(() => reset())` is run for what it does. */
function isActing(step: Step): boolean {
  const [call] = step.calls;
  const isRun = step.parent?.role === 'statement' && call !== undefined;
  return isRun && !(TIDIES.test(call) && /after/.test(step.parent?.calls[0] ?? ''));
}

function isCheck(step: Step): boolean {
  return step.role === 'assertion' || step.role === 'declaration';
}
