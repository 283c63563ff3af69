import { groupBy } from '../../group-by.js';
import type { Effect } from '../outline/effects.js';
import type { Outline } from '../outline/outline.js';
import { ancestorsOf, does, isHook, type Step } from '../outline/step.js';

/** Gives the new steps elsewhere in the file whose effects outlast them and reach a case. */
export function leakFinder(
  before: Outline,
  after: Outline,
): (target: Step, trace: Step[]) => Step[] {
  const acting = ({ steps }: Outline): Map<string, Step[]> =>
    groupBy(
      steps.filter(({ effects }) => effects.length > 0),
      ({ shape }) => shape.text,
    );
  const approved = acting(before);
  const suspects = [...acting(after)].flatMap(([shape, steps]) =>
    steps.length > (approved.get(shape)?.length ?? 0) ? steps : [],
  );
  const restoresStubs = after.steps.some((step) => does(step, 'restore'));

  return (target, trace) => {
    if (suspects.length === 0) return [];
    const own = new Set(trace);
    const used = new Set(trace.flatMap(({ mentions }) => mentions));
    const reset = new Set(trace.flatMap(({ effects }) => effects.map(targetOf)));

    const reaches = (effect: Effect, step: Step): boolean => {
      if (effect.does === 'mock' || effect.does === 'reconfigure') return true;
      if (effect.does !== 'write' && effect.does !== 'stub') return false;
      const isDeferred = ancestorsOf(step).some((it) => it.role === 'case' || isHook(it));
      if (isDeferred && step.node.start > target.node.start) return false;
      if (effect.does === 'stub' && isDeferred && restoresStubs) return false;
      if (!effect.target) return effect.does === 'stub';
      const isShared = effect.target.kind !== 'parameter' && used.has(effect.target);
      return isShared && !reset.has(effect.target);
    };
    return suspects.filter(
      (step) => !own.has(step) && step.effects.some((it) => reaches(it, step)),
    );
  };
}

function targetOf(effect: Effect): unknown {
  return 'target' in effect ? effect.target : undefined;
}
