import { groupBy } from '../../group-by.js';
import type { Binding } from '../outline/bindings.js';
import type { Effect } from '../outline/effects.js';
import type { Outline } from '../outline/outline.js';
import { ancestorsOf, does, isHook, type Step } from '../outline/step.js';

/** Gives the new steps elsewhere in the file whose effects outlast them and reach a case. */
export function leakFinder(
  before: Outline,
  after: Outline,
): (target: Step, trace: Step[]) => Step[] {
  const approved = actingSteps(before);
  const suspects = [...actingSteps(after)].flatMap(([shape, steps]) =>
    steps.length > (approved.get(shape)?.length ?? 0) ? steps : [],
  );
  const restoresStubs = after.steps.some((step) => does(step, 'restore'));
  const changes = groupBy(after.steps.flatMap(targetsOf), (binding) => binding);

  return (target, trace) => {
    if (suspects.length === 0) return [];
    const own = new Set(trace);
    const used = new Set(trace.flatMap(({ mentions }) => mentions));
    const reset = new Set(trace.flatMap(targetsOf));

    const isReliedOn = (binding: Binding, deferred: boolean): boolean => {
      if (binding.kind === 'parameter' || reset.has(binding)) return false;
      if (used.has(binding)) return true;
      // The code under test may read a module or a global that the case never names.
      if (!deferred) return binding.kind === 'import' || binding.kind === 'global';
      const isNeverUndone = changes.get(binding)?.length === 1;
      return binding.kind === 'global' && isNeverUndone;
    };

    const reaches = (step: Step): boolean => {
      const deferred = isDeferred(step);
      const lasts = (effect: Effect): boolean => {
        if (effect.does === 'mock' || effect.does === 'reconfigure') return true;
        if (effect.does !== 'write' && effect.does !== 'stub') return false;
        if (deferred && step.node.start > target.node.start) return false;
        if (deferred && effect.does === 'stub' && restoresStubs) return false;
        return effect.target ? isReliedOn(effect.target, deferred) : effect.does === 'stub';
      };
      const commands = runsOnLoading(step) && step.commands.some((it) => isReliedOn(it, false));
      return commands || step.effects.some(lasts);
    };
    return suspects.filter((step) => !own.has(step) && reaches(step));
  };
}

function actingSteps({ steps }: Outline): Map<string, Step[]> {
  return groupBy(
    steps.filter((step) => step.effects.length > 0 || step.commands.length > 0),
    ({ shape }) => shape.text,
  );
}

/** It runs when its own case does, and no sooner. */
function isDeferred(step: Step): boolean {
  return ancestorsOf(step).some((it) => it.role === 'case' || isHook(it));
}

/** A suite's own statements run before any case of the file. */
function runsOnLoading({ parent }: Step): boolean {
  return parent?.role === 'suite';
}

function targetsOf({ effects }: Step): Binding[] {
  return effects.flatMap((effect) => ('target' in effect && effect.target) || []);
}
