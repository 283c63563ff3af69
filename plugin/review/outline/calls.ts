import type { Node } from 'oxc-parser';
import { keyName, unwrapped } from '../../repo/script.js';
import type { Binding, References } from './bindings.js';

/** A callee as libraries document it: `vi.spyOn`, or `vi.fn().mockReturnValue` through a call. */
export function apiOf(expression: Node, references: References): string {
  const node = unwrapped(expression);
  switch (node.type) {
    case 'Identifier':
      return references.get(node)?.api ?? node.name;
    case 'ThisExpression':
      return 'this';
    case 'MemberExpression':
      return `${apiOf(node.object, references)}.${keyName(node.property, node.computed) ?? '?'}`;
    case 'CallExpression':
      return `${apiOf(node.callee, references)}()`;
    default:
      return '?';
  }
}

/** These act on their first argument, not on what they are called on. */
export const REACHES_INTO =
  /(^|\.)(spyOn|mocked|replaceProperty|stub|(sinon|sandbox|td)\.replace|mock\.(method|getter|setter)|(Object|Reflect)\.(assign|set|definePropert(y|ies)|setPrototypeOf))$/;

/** What an expression such as `a.b[0]` or `vi.spyOn(a, 'b')` is a part of. */
export function rootOf(expression: Node, references: References): Binding | undefined {
  const node = unwrapped(expression);
  if (node.type === 'MemberExpression') return rootOf(node.object, references);
  if (node.type === 'AwaitExpression') return rootOf(node.argument, references);
  if (node.type !== 'CallExpression') return references.get(node)?.binding;
  const [first] = node.arguments;
  const reaches = first && REACHES_INTO.test(apiOf(node.callee, references));
  return rootOf(reaches ? first : node.callee, references);
}

/** The expression that a statement evaluates, and how it hands the result on. */
export function evaluated(statement: Node): { value: Node; awaits: boolean; returns: boolean } {
  if (statement.type === 'ExpressionStatement') return evaluated(statement.expression);
  if (statement.type === 'ReturnStatement' && statement.argument) {
    return { ...evaluated(statement.argument), returns: true };
  }
  const value = unwrapped(statement);
  return value.type === 'AwaitExpression'
    ? { ...evaluated(value.argument), awaits: true }
    : { value, awaits: false, returns: false };
}
