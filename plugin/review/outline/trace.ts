import type { Binding } from './bindings.js';
import type { Outline } from './outline.js';
import { ancestorsOf, isHook, type Step, subtreeOf } from './step.js';

/**
 * Gives, for a case, everything in its file that it depends on: the statements, hooks and settings
 * of the suites around it, the declarations that those reach, and then its own body. For a suite,
 * the same without a body.
 */
export function tracerOf({ root, steps }: Outline): (target: Step) => Step[] {
  const holdsCases = new Set(steps.filter(({ declaration }) => declaration).flatMap(ancestorsOf));
  const contexts = new Map<Step, Step[]>();

  /** What a step holds that runs for every case inside it. */
  const contextOf = (step: Step): Step[] => {
    const known = contexts.get(step);
    if (known) return known;
    const context = step.children.flatMap((child) => {
      if (child.declaration) return [];
      if (!holdsCases.has(child)) return subtreeOf(child);
      // A hook inside `if (…) { … }` or a loop belongs to the suite around that.
      const inner = child.role === 'declaration' ? [] : contextOf(child);
      return inner.some(isHook) ? [child, ...inner] : [];
    });
    contexts.set(step, context);
    return context;
  };

  /** The steps around a case, and around each call of a function that declares it. */
  const pathTo = (target: Step): Step[] => {
    const path = new Set([root, ...ancestorsOf(target).reverse()]);
    for (const { declares } of path) {
      if (declares.length === 0) continue;
      const callers = steps.filter(({ mentions }) => mentions.some((it) => declares.includes(it)));
      for (const step of callers.flatMap((caller) => ancestorsOf(caller).reverse())) path.add(step);
    }
    return [...path];
  };

  return (target) => {
    const path = target.role === 'suite' ? [...pathTo(target), target] : pathTo(target);
    const around = path.flatMap((step) => [step, ...contextOf(step)]);
    const own = target.role === 'case' ? subtreeOf(target) : [];
    const candidates = new Set([...around, ...own].filter(({ role }) => role !== 'suite'));
    return withoutUnreached([...candidates], new Set(path));
  };
}

function withoutUnreached(steps: Step[], path: Set<Step>): Step[] {
  const waiting = new Map<Binding, Step[]>();
  const unreached = new Set<Step>();
  for (const step of steps) {
    if (!step.parent || !path.has(step.parent) || path.has(step) || !isDormant(step)) continue;
    const subtree = subtreeOf(step);
    for (const it of subtree) unreached.add(it);
    for (const it of step.declares) waiting.set(it, [...(waiting.get(it) ?? []), ...subtree]);
  }

  const reached = new Set(steps.filter((step) => !unreached.has(step)));
  for (const { mentions } of reached) {
    for (const binding of mentions) {
      for (const step of waiting.get(binding) ?? []) reached.add(step);
      waiting.delete(binding);
    }
  }
  return steps.filter((step) => reached.has(step));
}

/** A declaration that matters only to the code that names it. */
function isDormant(step: Step): boolean {
  if (step.role !== 'declaration' || step.effects.length > 0) return false;
  if (step.calls.length === 0) return true;
  // A call whose result nobody reads is there for what it does.
  const isRead = step.declares.some(({ mentions }) => mentions > 1);
  return isRead && subtreeOf(step).every(({ effects }) => effects.length === 0);
}
