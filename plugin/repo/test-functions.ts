import type { BindingPattern, Expression, ImportDeclaration, Node } from 'oxc-parser';
import { keyName, unwrapped } from './script.js';

/** What an expression such as `test.skipIf(offline).each(rows)` refers to. */
export interface TestFunction {
  /** `module` is a whole runner, as in `import * as vitest`. */
  kind: 'suite' | 'case' | 'module';
  /** Each property on the way, with its arguments where it was called. */
  chain: Link[];
}

export interface Link {
  name: string;
  args?: Node[];
}

/** The names in scope that are test functions. `undefined` hides a global of that name. */
export type Scope = Map<string, TestFunction | undefined>;

const plain = (kind: TestFunction['kind'], ...names: string[]): TestFunction => ({
  kind,
  chain: names.map((name) => ({ name })),
});

export const GLOBALS: ReadonlyMap<string, TestFunction> = new Map([
  ...['test', 'it', 'specify'].map((name) => [name, plain('case')] as const),
  ...['xtest', 'xit', 'xspecify'].map((name) => [name, plain('case', 'skip')] as const),
  ...['describe', 'suite', 'context'].map((name) => [name, plain('suite')] as const),
  ...['xdescribe', 'xcontext'].map((name) => [name, plain('suite', 'skip')] as const),
  ['fit', plain('case', 'only')],
  ['fdescribe', plain('suite', 'only')],
]);

const RUNNERS = /^(vitest|node:test|bun:test|mocha|@jest\/globals|@?playwright\/test)$/;
/** Called, these give another test function. */
const FACTORIES = /^(each|for|extend|skipIf|runIf|if|todoIf|failingIf)$/;
/** Any other property, such as `step` or `beforeEach`, declares nothing. */
const FLAGS = /^(skip|only|todo|fixme|fail|fails|failing|expectFailure)$/;
const MODES = /^(concurrent|sequential|serial|parallel|shuffle)$/;

export function testFunctionOf(expression: Node, scope: Scope): TestFunction | undefined {
  const node = unwrapped(expression);
  switch (node.type) {
    case 'Identifier':
      return scope.get(node.name);
    case 'MemberExpression':
      return propertyOf(testFunctionOf(node.object, scope), keyName(node.property, node.computed));
    case 'TaggedTemplateExpression':
      return called(testFunctionOf(node.tag, scope), [node.quasi]);
    case 'CallExpression':
      return isRequire(node)
        ? moduleNamed(node.arguments[0])
        : called(testFunctionOf(node.callee, scope), node.arguments);
    case 'ConditionalExpression': {
      // `hasDatabase ? test : test.skip` is `runIf` by hand.
      const either = testFunctionOf(node.consequent, scope);
      const or = testFunctionOf(node.alternate, scope);
      if (!either || either.kind !== or?.kind) return undefined;
      const shared = either.chain.filter((link) => or.chain.some(({ name }) => name === link.name));
      const name = either.chain.length > shared.length ? 'skipIf' : 'runIf';
      return { kind: either.kind, chain: [...shared, { name, args: [node.test] }] };
    }
    default:
      return undefined;
  }
}

/** True for `test.each`, whose call gives a test function instead of declaring a case. */
export function awaitsArguments({ chain }: TestFunction): boolean {
  const last = chain.at(-1);
  return last !== undefined && last.args === undefined && FACTORIES.test(last.name);
}

export function bindImport(node: ImportDeclaration, scope: Scope): void {
  const runner = moduleNamed(node.source);
  for (const specifier of node.specifiers) {
    const { name } = specifier.local;
    if (specifier.type === 'ImportSpecifier') {
      // From any module: projects re-export `test` with their own fixtures.
      scope.set(name, GLOBALS.get(keyName(specifier.imported, false) ?? '') ?? GLOBALS.get(name));
    } else if (runner) scope.set(name, runner);
  }
}

export function bindVariable(id: BindingPattern, init: Expression | null, scope: Scope): void {
  const value = init ? testFunctionOf(init, scope) : undefined;
  if (id.type === 'Identifier') {
    // `const test = mergeTests(a, b)` is still `test`; a function written here is not.
    const keepsMeaning = init?.type === 'CallExpression' && /^(test|it)$/.test(id.name);
    scope.set(id.name, value ?? (keepsMeaning ? GLOBALS.get(id.name) : undefined));
  } else if (id.type === 'ObjectPattern') {
    for (const property of id.properties) {
      if (property.type !== 'Property' || property.value.type !== 'Identifier') continue;
      const key = keyName(property.key, property.computed);
      scope.set(property.value.name, propertyOf(value ?? plain('module'), key));
    }
  }
}

function propertyOf(owner: TestFunction | undefined, name = ''): TestFunction | undefined {
  if (!owner) return undefined;
  const global = GLOBALS.get(name);
  // Playwright's `test.describe`, and `test.it` in node:test.
  if (global) return global;
  if (owner.kind === 'module') return undefined;
  const isKnown = FLAGS.test(name) || FACTORIES.test(name) || MODES.test(name);
  return isKnown ? { kind: owner.kind, chain: [...owner.chain, { name }] } : undefined;
}

function called(callee: TestFunction | undefined, args: Node[]): TestFunction | undefined {
  if (!callee || !awaitsArguments(callee)) return undefined;
  const chain = callee.chain.map((link) =>
    link === callee.chain.at(-1) ? { ...link, args } : link,
  );
  return { kind: callee.kind, chain };
}

function isRequire(node: Node & { type: 'CallExpression' }): boolean {
  return node.callee.type === 'Identifier' && node.callee.name === 'require';
}

function moduleNamed(source: Node | undefined): TestFunction | undefined {
  const name = source?.type === 'Literal' ? String(source.value) : '';
  if (!RUNNERS.test(name)) return undefined;
  // These two modules are themselves the `test` function.
  return plain(/^node:|playwright/.test(name) ? 'case' : 'module');
}
