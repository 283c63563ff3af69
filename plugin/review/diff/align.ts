import { groupBy } from '../../group-by.js';
import type { Binding } from '../outline/bindings.js';
import { isInert, placeOf, type Step, subtreeOf } from '../outline/step.js';
import type { Edit, Surroundings, TestFile } from './edit.js';
import { outOfOrder } from './order.js';
import { Renaming } from './renaming.js';
import { implies } from './strictness.js';

/**
 * Finds each approved step again: with the same shape, in the same block, and using the same
 * bindings under one consistent renaming. Whatever that leaves over on either side is an edit.
 */
export function align(
  before: Step[],
  after: Step[],
  file: TestFile,
): { edits: Edit[]; around: Surroundings } {
  const renaming = new Renaming();
  const pairs = new Map<Step, Step>();
  const kept = new Set<Step>();
  const around: Surroundings = { renaming, trace: after, kept, file };
  const positions = new Map(after.map((step, index) => [step, index]));
  const byShape = groupBy(after, ({ shape }) => shape.text);
  const approvedShapes = new Set(before.map(({ shape }) => shape.text));
  const edits: Edit[] = [];
  let cursor = -1;

  const isInPlace = (old: Step, now: Step): boolean => {
    const [from, to] = [placeOf(old), placeOf(now)];
    const parent = from.parent && (pairs.get(from.parent) ?? from.parent);
    return isPlaceless(old) || (parent === to.parent && (!parent || from.block === to.block));
  };

  const likeness = (old: Step, now: Step): number =>
    (old.children.length > 0 && wholeShape(old) === wholeShape(now) ? 4 : 0) +
    (namesOf(old) === namesOf(now) ? 2 : 0) +
    ((positions.get(now) ?? 0) > cursor ? 1 : 0);

  const sameAs = (old: Step): Step | undefined => {
    const fitting = (byShape.get(old.shape.text) ?? []).filter(
      (now) =>
        !kept.has(now) &&
        isInPlace(old, now) &&
        renaming.allows(old.shape.bindings, now.shape.bindings),
    );
    const found = fitting.sort((a, b) => likeness(old, b) - likeness(old, a))[0];
    if (found) renaming.settle(old.shape.bindings, found.shape.bindings);
    return found;
  };

  const tighterThan = (old: Step): Step | undefined => {
    const { assertion } = old;
    if (!assertion) return undefined;
    // Where the approved assertion has no expected value, the new one's is its own.
    const comparable = ({ shape }: Step): Binding[] =>
      shape.bindings.slice(0, old.shape.bindings.length);
    const found = after.find(
      (now) =>
        now.assertion &&
        !approvedShapes.has(now.shape.text) &&
        !kept.has(now) &&
        now.effects.length === old.effects.length &&
        isInPlace(old, now) &&
        implies(now.assertion, assertion) &&
        renaming.allows(old.shape.bindings, comparable(now)),
    );
    if (!found) return undefined;
    renaming.settle(old.shape.bindings, comparable(found));
    edits.push({ kind: 'tightened', before: old, after: found, around });
    return found;
  };

  for (const old of before) {
    const now = sameAs(old) ?? tighterThan(old);
    if (!now) continue;
    pairs.set(old, now);
    kept.add(now);
    cursor = positions.get(now) ?? cursor;
  }
  for (const [old, now] of outOfOrder(pairs, positions)) {
    edits.push({ kind: 'reordered', before: old, after: now, around });
  }
  const gone = before.filter((step) => !pairs.has(step));
  return { edits: [...edits, ...leftovers(gone, around)], around };
}

/** Which old step a new one most likely replaces. It only decides how the edit is explained. */
const RESEMBLANCES: ((old: Step, now: Step, renaming: Renaming) => boolean)[] = [
  (old, now, renaming) => old.declares.some((it) => renaming.successorOf(it) === now.declares[0]),
  (old, now) => old.shape.text === now.shape.text,
  (old, now) => old.declares.some(({ name }) => name === now.declares[0]?.name),
  (old, now) => !!old.assertion && old.assertion.subject.text === now.assertion?.subject.text,
  (old, now) => !!old.assertion && old.assertion.matcher === now.assertion?.matcher,
  (old, now) => old.role === 'statement' && !!old.calls[0] && old.calls[0] === now.calls[0],
  (old, now) =>
    old.role !== 'declaration' &&
    old.setting === now.setting &&
    old.block === now.block &&
    (old.role !== 'statement' || old.shape.nodes[0]?.type === now.shape.nodes[0]?.type) &&
    now.effects.length <= old.effects.length,
];

function leftovers(gone: Step[], around: Surroundings): Edit[] {
  const { trace, kept, renaming } = around;
  const fresh = new Set(trace.filter((step) => !kept.has(step)));
  const pairs = new Map<Step, Step>();
  for (const resembles of RESEMBLANCES) {
    for (const old of gone.filter((step) => !pairs.has(step))) {
      const now = [...fresh].find((it) => it.role === old.role && resembles(old, it, renaming));
      if (!now) continue;
      pairs.set(old, now);
      fresh.delete(now);
      kept.add(now);
    }
  }

  const edits = gone.flatMap((before): Edit[] => {
    const after = pairs.get(before);
    if (!after) return [{ kind: 'removed', before, around }];
    if (before.shape.text !== after.shape.text) return [{ kind: 'changed', before, after, around }];
    // Inside something that was itself edited or moved, that one edit says it all.
    const { parent } = placeOf(before);
    const followsParent =
      parent && pairs.has(parent) && pairs.get(parent) === placeOf(after).parent;
    return followsParent ? [] : [{ kind: 'moved', before, after, around }];
  });
  return [...edits, ...[...fresh].map((after): Edit => ({ kind: 'added', after, around }))];
}

/** A function or a literal means the same wherever it is declared. */
function isPlaceless(step: Step): boolean {
  return isInert(step) && step.declares.every(({ kind }) => /^(function|constant)$/.test(kind));
}

export function wholeShape(step: Step): string {
  return subtreeOf(step)
    .map(({ shape }) => shape.text)
    .join('\n');
}

function namesOf({ shape }: Step): string {
  return shape.bindings.map(({ name }) => name).join();
}
