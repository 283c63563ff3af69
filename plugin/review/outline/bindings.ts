import type { Node } from 'oxc-parser';
import { type Declaration, lineageOf } from '../../repo/declared-cases.js';
import { childrenOf, keyName, unwrapped } from '../../repo/script.js';

/** One thing that a name can refer to. */
export interface Binding {
  name: string;
  kind: 'variable' | 'constant' | 'function' | 'parameter' | 'import' | 'global';
  /** What identifies it in any version of the file. Without one, it may be renamed freely. */
  label?: string;
  /** How many identifiers name it, its declaration included. */
  mentions: number;
}

interface Reference {
  binding: Binding;
  /** `a` in `const { a } = f()`: the names of a plain pattern share one binding. */
  key?: string;
  /** The name that libraries know it by: `expect` for `import { expect as check }`. */
  api: string;
}

/** By identifier. Keys, labels and property names are not in it. */
export type References = Map<Node, Reference>;

type Scope = { names: Map<string, Reference>; outer?: Scope; holdsVars: boolean };

const RUNNERS = /^(vitest|bun:test|@jest\/globals|mocha)$/;
const SCOPES = /^(Program|BlockStatement|StaticBlock|For\w*Statement|SwitchStatement|CatchClause)$/;

export function isFunction(node: Node): node is Extract<Node, { params: unknown; async: boolean }> {
  return /^(Function(Declaration|Expression)|ArrowFunctionExpression)$/.test(node.type);
}

/** The names in `{ a, b: c }`, by key. Nothing for a pattern with defaults, rests or depth. */
export function plainPattern(node: Node): [key: string, name: string][] | undefined {
  if (node.type !== 'ObjectPattern') return undefined;
  const entries = node.properties.flatMap((property): [string, string][] => {
    if (property.type !== 'Property' || property.value.type !== 'Identifier') return [];
    const key = keyName(property.key, property.computed);
    return key === undefined ? [] : [[key, property.value.name]];
  });
  return entries.length === node.properties.length ? entries : undefined;
}

/** The module in `const x = require('module')`, which is an import by another spelling. */
export function requiredModule(node: Node | null): string | undefined {
  const call = node && unwrapped(node);
  if (call?.type !== 'CallExpression' || keyName(call.callee, false) !== 'require')
    return undefined;
  return call.arguments[0] && keyName(call.arguments[0], true);
}

export function resolveReferences(program: Node, declarations: Declaration[]): References {
  const labelled = new Map<string, Binding>();
  const labelledAs = (kind: Binding['kind'], label: string): Binding => {
    const binding = labelled.get(label) ?? { name: label, kind, label, mentions: 0 };
    labelled.set(label, binding);
    return binding;
  };
  const imported = (module: string, name: string, local: string): Reference => {
    const isWhole = name === 'default' || name === '*';
    // Importing a runner's global changes nothing.
    if (RUNNERS.test(module) && !isWhole) return { binding: labelledAs('global', name), api: name };
    const source = module.replace(/^node:/, '');
    if (source === 'assert' && name === 'strict')
      return imported('assert/strict', 'default', local);
    const binding = labelledAs('import', `${JSON.stringify(source)}.${name}`);
    if (!/^assert(\/strict)?$/.test(source)) return { binding, api: isWhole ? local : name };
    return { binding, api: isWhole || name === 'strict' ? 'assert' : `assert.${name}` };
  };

  const declare = (pattern: Node, scope: Scope, kind: Binding['kind'], label?: string): void => {
    const create = (name: string): Binding =>
      label ? labelledAs('parameter', label) : { name, kind, mentions: 0 };
    const entries = plainPattern(pattern);
    const shared = entries && create('{}');
    for (const [key, name] of entries ?? []) {
      if (shared) scope.names.set(name, { binding: shared, key, api: key });
    }
    for (const name of entries ? [] : namesIn(pattern)) {
      const binding = pattern.type === 'Identifier' ? create(name) : { name, kind, mentions: 0 };
      // `var x` twice is one variable.
      if (!scope.names.has(name)) scope.names.set(name, { binding, api: name });
    }
  };

  const declareVariable = (id: Node, init: Node | null, keyword: string, scope: Scope): void => {
    const module = scope.outer || keyword !== 'const' ? undefined : requiredModule(init);
    const entries = id.type === 'Identifier' ? [['default', id.name] as const] : plainPattern(id);
    if (module !== undefined && entries) {
      for (const [key, name] of entries) scope.names.set(name, imported(module, key, name));
      return;
    }
    let home = scope;
    while (keyword === 'var' && !home.holdsVars && home.outer) home = home.outer;
    declare(id, home, init && keyword === 'const' ? kindOfValue(unwrapped(init)) : 'variable');
  };

  const owners = new Map<Node | undefined, Declaration>(declarations.map((it) => [it.body, it]));
  const uses: [Node & { name: string }, Scope][] = [];
  const visit = (node: Node, outer: Scope): void => {
    const holdsVars = isFunction(node);
    const opens = holdsVars || (node !== program && SCOPES.test(node.type));
    const scope: Scope = opens ? { names: new Map(), outer, holdsVars } : outer;
    if (node.type === 'ImportDeclaration') {
      for (const it of node.specifiers) {
        const whole = it.type === 'ImportDefaultSpecifier' ? 'default' : '*';
        const name = it.type === 'ImportSpecifier' ? keyName(it.imported, false) : whole;
        scope.names.set(it.local.name, imported(node.source.value, name ?? '', it.local.name));
      }
      return;
    }
    if (node.type === 'VariableDeclaration') {
      for (const { id, init } of node.declarations) declareVariable(id, init, node.kind, scope);
    } else if (node.type === 'CatchClause' && node.param) declare(node.param, scope, 'variable');
    else if (/^(Function|Class|TSEnum)Declaration$/.test(node.type) && 'id' in node && node.id) {
      declare(node.id, outer, 'function');
    }
    if (isFunction(node)) {
      const owner = owners.get(node);
      for (const [index, parameter] of node.params.entries()) {
        declare(parameter, scope, 'variable', owner && parameterLabel(owner, index));
      }
      if (node.type === 'FunctionExpression' && node.id) declare(node.id, scope, 'function');
    }
    if (node.type === 'Identifier' || node.type === 'JSXIdentifier') uses.push([node, scope]);
    for (const child of childrenOf(node)) {
      const isOwnName = node.type === 'FunctionDeclaration' && child === node.id;
      if (!isMereName(child, node)) visit(child, isOwnName ? outer : scope);
    }
  };
  visit(program, { names: new Map(), holdsVars: true });

  // Resolved last, because declarations are hoisted.
  const references: References = new Map();
  for (const [node, start] of uses) {
    let scope: Scope | undefined = start;
    while (scope && !scope.names.has(node.name)) scope = scope.outer;
    const reference = scope?.names.get(node.name) ?? {
      binding: labelledAs('global', node.name),
      api: node.name,
    };
    reference.binding.mentions += 1;
    references.set(node, reference);
  }
  return references;
}

/** A runner fills these by position, so the position says what they are. */
function parameterLabel(declaration: Declaration, index: number): string {
  const depth = lineageOf(declaration).filter(({ body }) => body?.params.length).length;
  return `(${declaration.kind} ${depth}, parameter ${index})`;
}

function kindOfValue(value: Node): Binding['kind'] {
  if (isFunction(value)) return 'function';
  return value.type === 'Literal' ? 'constant' : 'variable';
}

function namesIn(pattern: Node): string[] {
  if (pattern.type === 'Identifier') return [pattern.name];
  if (pattern.type === 'AssignmentPattern') return namesIn(pattern.left);
  if (pattern.type === 'Property') return namesIn(pattern.value);
  return childrenOf(pattern).flatMap(namesIn);
}

function isMereName(child: Node, parent: Node): boolean {
  if (child.type === 'JSXIdentifier') {
    if (parent.type === 'JSXMemberExpression') return child === parent.property;
    return parent.type === 'JSXAttribute' || /^[a-z]/.test(child.name);
  }
  if (child.type !== 'Identifier' || ('computed' in parent && parent.computed)) return false;
  return (
    ('key' in parent && parent.key === child) ||
    ('property' in parent && parent.property === child) ||
    ('label' in parent && parent.label === child) ||
    (parent.type === 'TSEnumMember' && parent.id === child)
  );
}
