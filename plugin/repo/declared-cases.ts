import type { ArrowFunctionExpression, CallExpression, Function as Fn, Node } from 'oxc-parser';
import { type Modifier, modifiersOf } from './case-modifiers.js';
import { childrenOf, type Script, unwrapped } from './script.js';
import {
  awaitsArguments,
  bindImport,
  bindVariable,
  GLOBALS,
  type Link,
  type Scope,
  type TestFunction,
  testFunctionOf,
} from './test-functions.js';

export type Body = ArrowFunctionExpression | Fn;

/** A suite or case, as Vitest, Jest, Playwright, Mocha, Bun or node:test would declare it. */
export interface Declaration {
  kind: 'suite' | 'case';
  /** Its title when that is a literal. Under `each` it may hold placeholders such as `%s`. */
  title?: string;
  /** The title's fixed pieces, with something computed between each two. */
  titleParts: string[];
  /** The suite around it. */
  parent?: Declaration;
  /** Its own; `hasModifier` also asks the suites around it. */
  modifiers: Set<Modifier>;
  /** What was written between `test` and its call, such as `each` with its table. */
  chain: Link[];
  call: CallExpression;
  /** Absent for a todo, and when the function is passed by name. */
  body?: Body;
}

interface Place {
  scope: Scope;
  parent?: Declaration;
  /** What lies between here and the suite around it. */
  within: Modifier[];
  /** From Playwright's `test.skip()` and its kin, written at the top of the file. */
  fileWide: Modifier[];
  /** Variables that hold an object, which a case may be given as its options. */
  objects: Map<string, Node>;
}

/** Every suite and case in source order. Steps and subtests are part of their case's body. */
export function declarationsIn({ program }: Script): Declaration[] {
  const found: Declaration[] = [];
  const scope: Scope = new Map(GLOBALS);
  for (const node of program.body) if (node.type === 'ImportDeclaration') bindImport(node, scope);
  const fileWide: Modifier[] = [];
  visit(program, { scope, within: [], fileWide, objects: new Map() }, found);
  for (const { parent, modifiers } of found) {
    if (!parent) for (const modifier of fileWide) modifiers.add(modifier);
  }
  return found;
}

export function hasModifier(declaration: Declaration | undefined, modifier: Modifier): boolean {
  if (!declaration) return false;
  return declaration.modifiers.has(modifier) || hasModifier(declaration.parent, modifier);
}

/** From the outermost suite to the declaration itself. */
export function lineageOf(declaration: Declaration): Declaration[] {
  return [...(declaration.parent ? lineageOf(declaration.parent) : []), declaration];
}

const ENCLOSURES: Partial<Record<Node['type'], Modifier>> = {
  IfStatement: 'conditional',
  SwitchStatement: 'conditional',
  ConditionalExpression: 'conditional',
  LogicalExpression: 'conditional',
  CatchClause: 'conditional',
  ForStatement: 'looped',
  ForInStatement: 'looped',
  ForOfStatement: 'looped',
  WhileStatement: 'looped',
  DoWhileStatement: 'looped',
  FunctionDeclaration: 'indirect',
  FunctionExpression: 'indirect',
  ArrowFunctionExpression: 'indirect',
};

function visit(node: Node, place: Place, found: Declaration[]): void {
  if (node.type === 'ImportDeclaration') return;
  if (node.type === 'VariableDeclarator') {
    bindVariable(node.id, node.init, place.scope);
    if (node.id.type === 'Identifier' && node.init)
      rememberObject(node.id.name, unwrapped(node.init), place);
  }
  if (node.type === 'CallExpression') {
    const callee = testFunctionOf(node.callee, place.scope);
    if (callee && callee.kind !== 'module' && !awaitsArguments(callee)) {
      if (isAnnotation(node, callee)) annotate(node, callee, place);
      else declare(node, callee, place, found);
      return;
    }
  }
  const inner = placeInside(node, place);
  for (const child of childrenOf(node)) visit(child, inner, found);
}

function rememberObject(name: string, value: Node, { objects }: Place): void {
  if (value.type === 'ObjectExpression') objects.set(name, spelledOut(value, objects));
  else objects.delete(name);
}

/** With each known object written in place of its name, alone or spread into another. */
function spelledOut(expression: Node, objects: Place['objects']): Node {
  const node = unwrapped(expression);
  if (node.type === 'Identifier') return objects.get(node.name) ?? node;
  if (node.type !== 'ObjectExpression') return node;
  const properties = node.properties.flatMap((property) => {
    const spread = property.type === 'SpreadElement' && spelledOut(property.argument, objects);
    return spread && spread.type === 'ObjectExpression' ? spread.properties : [property];
  });
  // One of each, so that objects spread into each other cannot double at every step.
  return { ...node, properties: [...new Set(properties)] };
}

function placeInside(node: Node, place: Place): Place {
  if (node.type === 'Program' || node.type === 'BlockStatement') {
    const scope = new Map(place.scope);
    for (const statement of node.body) {
      if (statement.type === 'FunctionDeclaration' && statement.id) scope.delete(statement.id.name);
    }
    return { ...place, scope, objects: new Map(place.objects) };
  }
  const enclosure = ENCLOSURES[node.type];
  return enclosure ? { ...place, within: [...place.within, enclosure] } : place;
}

function declare(
  call: CallExpression,
  callee: TestFunction,
  at: Place,
  found: Declaration[],
): void {
  const args = call.arguments.map((argument) => spelledOut(argument, at.objects));
  const body = args.find(isBody);
  // Playwright allows a suite without a title.
  const titleParts = args[0] === body && callee.kind === 'suite' ? [''] : partsOf(args[0]);
  const declaration: Declaration = {
    kind: callee.kind === 'suite' ? 'suite' : 'case',
    title: titleParts.length === 1 ? titleParts[0] : undefined,
    titleParts,
    parent: at.parent,
    modifiers: new Set([...at.within, ...modifiersOf(callee.chain, args)]),
    chain: callee.chain,
    call,
    body,
  };
  found.push(declaration);
  if (!body?.body) return;

  const inside = { ...at, parent: declaration, within: [] };
  if (declaration.kind === 'suite') visit(body.body, inside, found);
  else if (body.body.type === 'BlockStatement') annotateFromBody(body.body.body, inside);
}

function annotateFromBody(statements: Node[], place: Place): void {
  for (const statement of statements) {
    if (statement.type !== 'ExpressionStatement') continue;
    const call = statement.expression;
    if (call.type !== 'CallExpression') continue;
    const callee = testFunctionOf(call.callee, place.scope);
    if (callee && isAnnotation(call, callee)) annotate(call, callee, place);
  }
}

/** Playwright's `test.skip(condition, why)` declares nothing: it marks what is around it. */
function isAnnotation(call: CallExpression, { kind, chain }: TestFunction): boolean {
  if (kind !== 'case' || !/^(skip|fixme|fail)$/.test(chain.at(-1)?.name ?? '')) return false;
  const [first, ...rest] = call.arguments.map(unwrapped);
  return !rest.some(isBody) && !partsOf(first).some(Boolean);
}

function annotate(call: CallExpression, { chain }: TestFunction, place: Place): void {
  const [condition] = call.arguments;
  const always = !condition || (condition.type === 'Literal' && Boolean(condition.value));
  const name = chain.at(-1)?.name === 'fail' ? 'fails' : 'skip';
  const modifier: Modifier = always && place.within.length === 0 ? name : `${name}If`;
  // A helper or hook may be used by only some of the cases.
  if (place.within.includes('indirect')) return;
  if (place.parent) place.parent.modifiers.add(modifier);
  else place.fileWide.push(modifier);
}

function isBody(node: Node): node is Body {
  return node.type === 'ArrowFunctionExpression' || node.type === 'FunctionExpression';
}

function partsOf(node: Node | undefined): string[] {
  if (node?.type === 'Literal' && typeof node.value === 'string') return [node.value];
  if (node?.type === 'TemplateLiteral') return node.quasis.map(({ value }) => value.cooked ?? '');
  if (node?.type !== 'BinaryExpression' || node.operator !== '+') return ['', ''];
  const left = partsOf(node.left);
  const [first, ...rest] = partsOf(node.right);
  return [...left.slice(0, -1), `${left.at(-1)}${first}`, ...rest];
}
