import type { Binding } from '../outline/bindings.js';
import type { Effect } from '../outline/effects.js';
import {
  ancestorsOf,
  isHook,
  isInert,
  isLogging,
  type Step,
  subtreeOf,
  waits,
} from '../outline/step.js';
import { isQuestion } from '../outline/verbs.js';
import type { Surroundings } from './edit.js';

const GROUPS = /^(\w+\.(step|test)|(\w+\.)?waitFor|.*\.forEach)$/;
const CHECKS = /(^|\.)(expect|assert)[A-Z]\w*$/;
const TIDIES = /\.((restore|clear|unstub)All\w+|useRealTimers|mockRestore)$/;

/** Whether a new step, with all that it holds, leaves alone what the approved steps work on. */
export function onlyObserves(added: Step, around: Surroundings): boolean {
  const steps = subtreeOf(added);
  return (
    withHelpers(steps, around).every((step) => keepsToItself(step, around)) &&
    steps.every((step) => isObservation(step, added, around))
  );
}

/** The steps, and those of every function of this file that they name. */
export function withHelpers(steps: Step[], { trace }: Surroundings): Step[] {
  const all = new Set(steps);
  for (const { mentions } of all) {
    for (const binding of mentions.filter(({ kind }) => kind === 'function')) {
      const helper = trace.find(({ declares }) => declares.includes(binding));
      for (const step of helper ? subtreeOf(helper) : []) all.add(step);
    }
  }
  return [...all];
}

function keepsToItself(step: Step, around: Surroundings): boolean {
  const isContained = (effect: Effect): boolean =>
    effect.does === 'restore' || ('target' in effect && isOwn(effect.target, around));
  const commandsOthers = step.commands.some((it) => it.kind !== 'global' && !isOwn(it, around));
  if (commandsOthers && !asksAgain(step, around)) return false;
  return step.effects.every(isContained) && !repeatsAnAct(step, around);
}

/** Where approved code calls `limiter.hit()` and drops the result, that call does something. */
function repeatsAnAct({ calls }: Step, { kept }: Surroundings): boolean {
  return [...kept].some((it) => {
    const [call = ''] = it.calls;
    const isCall = it.role === 'statement' && it.shape.nodes[0]?.type === 'CallExpression';
    const isAct = isCall && !it.returns && it.children.length === 0;
    const mayCheck = CHECKS.test(call) || it.mentions[0]?.kind === 'function' || isLogging(it);
    return isAct && !mayCheck && calls.includes(call);
  });
}

/** One more `expect(calculator.add(…))` among approved ones is one more example. */
function asksAgain({ assertion, calls }: Step, { kept }: Surroundings): boolean {
  return !!assertion && [...kept].some((it) => it.assertion && it.calls.join() === calls.join());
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

function isObservation(step: Step, added: Step, around: Surroundings): boolean {
  const { role, node, calls, mentions } = step;
  if (role === 'assertion' || role === 'row' || isLogging(step)) return true;
  // What has to be waited for is likely to reach a database or a server.
  if (waits(step) && !step.awaits && !calls.every(isQuestion)) return false;
  if (role === 'declaration') {
    const isRead = step.declares.some((it) => it.mentions > 1);
    return step.declares.every((it) => around.renaming.isNew(it)) && (isRead || isInert(step));
  }
  if (step.returns || node.type === 'ReturnStatement') {
    return step !== added && isInCallback(step, added) && !isActing(step);
  }
  if (/^(If|For\w*|Block)Statement$/.test(node.type)) return true;
  if (node.type !== 'ExpressionStatement') return false;

  const [call = ''] = calls;
  const [callee] = mentions;
  if (isHook(step) || GROUPS.test(call)) return step.children.length > 0;
  if (TIDIES.test(call)) return tidiesUp(step);
  if (isOwn(callee, around)) {
    return mentions.every((it) => it.kind !== 'variable' || isOwn(it, around));
  }
  if (callee?.kind !== 'function') return CHECKS.test(call);
  const helpers = withHelpers([step], around).slice(1);
  return helpers.length > 0 && helpers.every(({ role }) => /^(assertion|declaration)$/.test(role));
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
  return step.parent?.role === 'statement' && step.calls.length > 0 && !tidiesUp(step);
}

function tidiesUp(step: Step): boolean {
  const isAfterwards = ancestorsOf(step).some((it) => isHook(it) && /after/.test(it.calls.join()));
  return isAfterwards && TIDIES.test(step.calls[0] ?? '');
}
