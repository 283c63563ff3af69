import { groupBy } from '../../group-by.js';
import { lineageOf } from '../../repo/declared-cases.js';
import type { Outline } from '../outline/outline.js';
import { ancestorsOf, type Step, subtreeOf } from '../outline/step.js';
import { wholeShape } from './align.js';

/**
 * Each approved case, with what it has become. A suite or file with no case that we can read, as
 * when a wrapper of the project's own declares them, stands in for its cases.
 */
export function pairCases(before: Outline, after: Outline): Map<Step, Step | undefined> {
  const cases = before.steps.filter(({ role }) => role === 'case');
  const holdsCases = new Set(cases.flatMap(ancestorsOf));
  const opaque = before.steps.filter(
    (step) =>
      step.role === 'suite' &&
      !holdsCases.has(step) &&
      step.children.some(({ role }) => role === 'statement' || role === 'assertion'),
  );

  const pairs = new Map<Step, Step | undefined>([...cases, ...opaque].map((it) => [it, undefined]));
  const free = new Set(after.steps.filter(({ role }) => role === 'case' || role === 'suite'));
  for (const keyOf of KEYS) {
    const unpaired = [...pairs.keys()].filter((step) => !pairs.get(step));
    if (unpaired.length === 0) break;
    const groups = groupBy([...free], (step) => `${step.role} ${keyOf(step)}`);
    for (const old of unpaired) {
      const now =
        keyOf(old) === undefined ? undefined : groups.get(`${old.role} ${keyOf(old)}`)?.shift();
      pairs.set(old, now);
      if (now) free.delete(now);
    }
  }
  return pairs;
}

/** Best first. A title outranks a body, so that a gutted case cannot hide behind a copy. */
const KEYS: ((step: Step) => string | undefined)[] = [
  (step) => `${fullTitle(step)} ${wholeShape(step)}`,
  fullTitle,
  (step) => `${ownTitle(step)} ${wholeShape(step)}`,
  ownTitle,
  wholeShape,
  (step) => subtreeOf(step).find(({ assertion }) => assertion)?.shape.text,
];

export function ownTitle({ declaration }: Step): string | undefined {
  return declaration?.titleParts.join('…');
}

function fullTitle({ declaration }: Step): string {
  return JSON.stringify(declaration ? lineageOf(declaration).map((it) => it.titleParts) : []);
}
