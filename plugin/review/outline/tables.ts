import type { Node } from 'oxc-parser';
import type { Declaration } from '../../repo/declared-cases.js';
import { childrenOf, unwrapped } from '../../repo/script.js';
import { assertionIn } from './assertion.js';
import type { Binding, References } from './bindings.js';
import { apiOf } from './calls.js';

/**
 * The arrays whose rows are each checked on their own: those of `each`, and of loops that assert or
 * declare cases. A row added to one of these is one more check. In any other array it is a new input.
 * `approved` names the earlier version's tables, which stay tables when new code reads them too.
 */
export function tablesIn(
  program: Node,
  declarations: Declaration[],
  references: References,
  approved = new Set<string>(),
): { tables: Set<Node>; tableNames: Set<string> } {
  const calls = new Set<Node>(declarations.map(({ call }) => call));
  const iterated = declarations
    .flatMap(({ chain }) => chain)
    .flatMap(({ name, args = [] }) => (name === 'each' || name === 'for' ? args : []));
  const values = new Map<Binding | undefined, Node>();

  const checks = (node: Node): boolean => {
    if (node.type === 'VariableDeclarator' && node.init) {
      values.set(references.get(node.id)?.binding, unwrapped(node.init));
    }
    const holdsCheck = childrenOf(node).map(checks).includes(true);
    if (holdsCheck && node.type === 'ForOfStatement') iterated.push(node.right);
    if (node.type !== 'CallExpression') return holdsCheck;
    const callee = unwrapped(node.callee);
    if (holdsCheck && callee.type === 'MemberExpression') {
      if (apiOf(callee, references).endsWith('.forEach')) iterated.push(callee.object);
    }
    return holdsCheck || calls.has(node) || assertionIn(node, references) !== undefined;
  };
  checks(program);

  const tables = new Set(iterated.map(unwrapped));
  const uses = new Map<Binding, number>();
  for (const node of tables) {
    const binding = references.get(node)?.binding;
    if (binding) uses.set(binding, (uses.get(binding) ?? 0) + 1);
  }
  const tableNames = new Set<string>();
  for (const [binding, count] of uses) {
    const value = values.get(binding);
    if (!value || (binding.mentions > count + 1 && !approved.has(binding.name))) continue;
    tables.add(value);
    tableNames.add(binding.name);
  }
  return {
    tables: new Set([...tables].filter(({ type }) => type === 'ArrayExpression')),
    tableNames,
  };
}
