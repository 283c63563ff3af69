import type { Node } from 'oxc-parser';
import type { Declaration } from '../../repo/declared-cases.js';
import type { Assertion } from './assertion.js';
import type { Binding } from './bindings.js';
import type { Effect } from './effects.js';
import type { Shape } from './shape.js';

/** The unit of comparison: one statement without the blocks inside it, a table row, or a setting. */
export interface Step {
  role: 'statement' | 'declaration' | 'assertion' | 'row' | 'setting' | 'suite' | 'case';
  node: Node;
  shape: Shape;
  parent?: Step;
  /** Which of its parent's blocks it is in. */
  block: string;
  children: Step[];
  /** Every binding that it names, labelled ones included. */
  mentions: Binding[];
  declares: Binding[];
  /** What it calls, as `apiOf` names them, outermost first. */
  calls: string[];
  effects: Effect[];
  /** What its calls are likely to change, going by their names. */
  commands: Binding[];
  assertion?: Assertion;
  /** For a statement: how it hands on its result. */
  awaits?: boolean;
  returns?: boolean;
  /** For a setting: a modifier, an option's key, `timeout`, `parameter` and so on. */
  setting?: string;
  /** For a suite or case. */
  declaration?: Declaration;
}

/** Nearest first. */
export function ancestorsOf({ parent }: Step): Step[] {
  return parent ? [parent, ...ancestorsOf(parent)] : [];
}

/** The step and all that it holds, in source order. */
export function subtreeOf(step: Step): Step[] {
  return [step, ...step.children.flatMap(subtreeOf)];
}

/** Suites only group, so a step that moves between them stays where it was. */
export function placeOf(step: Step): { parent?: Step; block: string } {
  return step.parent?.role === 'suite' ? placeOf(step.parent) : step;
}

export function does(step: Step | undefined, effect: Effect['does']): boolean {
  return step?.effects.some(({ does }) => does === effect) ?? false;
}

export function isHook({ calls, role }: Step): boolean {
  return role === 'statement' && /(^|\.)(before|after)(Each|All)?$/.test(calls[0] ?? '');
}

export function isLogging({ calls, role, effects }: Step): boolean {
  const logs = /^(console\.\w+|JSON\.stringify)$/;
  const isQuiet = effects.length === 0 && calls.every((call) => logs.test(call));
  return role === 'statement' && /^console\./.test(calls[0] ?? '') && isQuiet;
}

export function waits({ shape }: Step): boolean {
  return shape.nodes.some(({ type }) => type === 'AwaitExpression');
}

/** A declaration whose value takes no call to compute. */
export function isInert({ role, calls, effects }: Step): boolean {
  return role === 'declaration' && calls.length === 0 && effects.length === 0;
}
