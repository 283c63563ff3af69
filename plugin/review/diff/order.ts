import type { Binding } from '../outline/bindings.js';
import {
  isHook,
  isInert,
  isLogging,
  placeOf,
  type Step,
  subtreeOf,
  waits,
} from '../outline/step.js';
import { isQuestion } from '../outline/verbs.js';

/** The pairs that have overtaken a step which they do not commute with. `pairs` is in the old order. */
export function outOfOrder(pairs: Map<Step, Step>, positions: Map<Step, number>): [Step, Step][] {
  const blocks = new Map<Step | undefined, { steps: [Step, number][]; furthest: number }>();
  return [...pairs].filter(([before, after]) => {
    if (isFreeToMove(before)) return false;
    const { parent } = placeOf(before);
    const block = blocks.get(parent) ?? { steps: [], furthest: -1 };
    blocks.set(parent, block);
    const position = positions.get(after) ?? 0;
    const overtakes =
      position < block.furthest &&
      block.steps.some(([earlier, at]) => at > position && !commute(earlier, before));
    block.steps.push([before, position]);
    block.furthest = Math.max(block.furthest, position);
    return overtakes;
  });
}

function isFreeToMove(step: Step): boolean {
  if (step.role === 'statement' || step.role === 'assertion') return isLogging(step);
  if (step.role !== 'declaration') return true;
  // `const before = account.balance` takes no call, but it matters when it is read.
  const readsState = step.mentions.some(
    (binding) => !step.declares.includes(binding) && binding.kind !== 'constant',
  );
  return isInert(step) && (!readsState || step.declares.every(({ kind }) => kind === 'function'));
}

function commute(a: Step, b: Step): boolean {
  // The runner calls hooks by kind, whatever is declared between them.
  if (isHook(a) || isHook(b)) return !isHook(a) || !isHook(b) || a.calls[0] !== b.calls[0];
  // Module mocks are hoisted.
  if ([a, b].some(({ calls }) => /^(vi|jest)\.mock$/.test(calls[0] ?? ''))) {
    return JSON.stringify(a.effects[0]) !== JSON.stringify(b.effects[0]);
  }
  if (isSubtest(a) && isSubtest(b)) return !sharesVariable(subtreeOf(a), subtreeOf(b));
  if (isLoop(a) && b.assertion) return !disturbs(b, a) && a.children.every((it) => commute(it, b));
  if (isLoop(b) && a.assertion) return commute(b, a);
  if (a.role === 'statement' || b.role === 'statement') return isFresh(a) || isFresh(b);
  return !disturbs(a, b) && !disturbs(b, a);
}

function isLoop({ node, calls, effects }: Step): boolean {
  const loops = node.type === 'ForOfStatement' || calls.length > 0;
  return loops && effects.length === 0 && calls.every((call) => call.endsWith('.forEach'));
}

function isSubtest({ role, calls }: Step): boolean {
  return role === 'statement' && /^\w+\.test$/.test(calls[0] ?? '');
}

function sharesVariable(some: Step[], others: Step[]): boolean {
  const named = new Set(some.flatMap(variablesOf));
  return others.flatMap(variablesOf).some((it) => it.kind === 'variable' && named.has(it));
}

/** It makes a new object out of nothing that the case holds. */
function isFresh(step: Step): boolean {
  const makes = /^(new |(create|make|build)[A-Z]|(vi|jest)\.fn\b)/;
  const isMaking = step.calls.length > 0 && step.calls.every((call) => makes.test(call));
  const isOwn = variablesOf(step).every((it) => step.declares.includes(it));
  return step.role === 'declaration' && isMaking && isOwn && !waits(step);
}

/** Whether running `actor` may change what `reader` sees. */
function disturbs(actor: Step, reader: Step): boolean {
  if (actor.effects.length > 0) return true;
  if (actor.calls.length === 0 || isFresh(actor)) return false;
  if (/Called|Returned/.test(reader.assertion?.matcher ?? '')) return true;
  if (actor.calls.every(isQuestion)) return false;

  const shares = variablesOf(actor).some((it) => variablesOf(reader).includes(it));
  const readsOutside = reader.calls.length > 0 || reader.mentions.some(isImportedValue);
  if (actor.assertion) {
    const { matcher = '', manner, subject } = actor.assertion;
    const attempts = /throw|reject/i.test(`${manner} ${matcher}`) || waits(actor);
    if (actor.calls.join() === reader.calls.join()) return answersDiffer(actor, reader);
    if (actor.commands.some((it) => reader.mentions.includes(it))) return true;
    const passesArguments = subject.nodes.some(
      (node) =>
        node.type === 'CallExpression' &&
        node.arguments.length > (node.callee.type === 'Identifier' ? 1 : 0),
    );
    // `cart.total()` and `total(cart)` are taken to ask; `cart.buy(5)` and `buy(cart, 5)` to act.
    return (shares && passesArguments) || (attempts && (shares || readsOutside));
  }
  return shares || (readsOutside && !isFresh(reader) && actor.calls[0] !== reader.calls[0]);
}

/** One question with two answers, as from `queue.next()`, is asked of something that changes. */
function answersDiffer({ assertion: a }: Step, { assertion: b }: Step): boolean {
  if (!a || !b || a.subject.text !== b.subject.text) return false;
  const isOfOneThing = a.subject.bindings.every((it, index) => it === b.subject.bindings[index]);
  const isExact = /^(toBe|.*[eE]qual)$/.test(a.matcher ?? '') && !a.negated && !b.negated;
  return isOfOneThing && isExact && a.matcher === b.matcher && a.expected.text !== b.expected.text;
}

function variablesOf({ mentions }: Step): Binding[] {
  return mentions.filter(({ kind }) => kind === 'variable' || kind === 'parameter');
}

function isImportedValue({ kind, label = '' }: Binding): boolean {
  return kind === 'import' && !/^"assert|\.expect$/.test(label);
}
