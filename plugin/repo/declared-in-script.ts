import type { Node } from 'oxc-parser';
import { type Declaration, declarationsIn, hasModifier, lineageOf } from './declared-cases.js';
import type { DeclaredCase, DeclaredTests } from './declared-tests.js';
import { parseScript, unwrapped } from './script.js';

/** What Vitest and Jest fill in from a row of the table: `%s`, `$name`, `$0`. */
const PLACEHOLDER = /%[a-zO#$%]|\$[\w#][\w.]*/;
/** Calls at the top of a file or suite that declare no case. */
const SET_UP = /^((before|after|around)(All|Each)?|vi|jest|test|it|expect|chai|this)$/;

export function declaredInScript(text: string, path: string): DeclaredTests | undefined {
  const script = parseScript(path, text);
  const declarations = declarationsIn(script);
  if (!script.complete && declarations.length === 0) return undefined;

  const calls = new Set<Node>(declarations.map(({ call }) => call));
  const suiteStatements = declarations
    .filter(({ kind }) => kind === 'suite')
    .flatMap(({ body, call }): Node[] => {
      // Its function is written elsewhere.
      if (!body?.body) return call.arguments.slice(1);
      return body.body.type === 'BlockStatement' ? body.body.body : [body.body];
    });
  return {
    cases: declarations.filter(({ kind }) => kind === 'case').map(caseOf),
    imports: script.program.body.flatMap(specifiersIn).filter((name) => name.startsWith('.')),
    isOpenEnded: [...script.program.body, ...suiteStatements].some((node) =>
      mayDeclare(node, calls),
    ),
  };
}

function caseOf(declaration: Declaration): DeclaredCase {
  const has = hasModifier.bind(undefined, declaration);
  const suites = lineageOf(declaration).slice(0, -1).map(partsOf);
  const isRepeated = has('each') || has('looped') || has('indirect');
  const isSkipped = has('skip') || has('todo');
  return {
    titleParts: partsOf(declaration),
    suites: suites.every((parts) => parts.length === 1) ? suites.flat() : undefined,
    occurs: isRepeated ? 'often' : has('conditional') ? 'maybe' : 'once',
    marked: isSkipped ? 'skipped' : has('fails') ? 'expected-failure' : undefined,
    isFocused: has('only'),
  };
}

function partsOf(declaration: Declaration): string[] {
  const { titleParts } = declaration;
  const parts = hasModifier(declaration, 'each')
    ? titleParts.flatMap((part) => part.split(PLACEHOLDER))
    : titleParts;
  // Reporters drop, escape or replace control characters, each in its own way.
  return parts.flatMap((part) => part.split(/\p{Cc}+/u));
}

function mayDeclare(statement: Node, declarations: Set<Node>): boolean {
  if (statement.type.endsWith('Declaration') || statement.type === 'EmptyStatement') return false;
  const node = unwrapped(
    statement.type === 'ExpressionStatement' ? statement.expression : statement,
  );
  if (node.type === 'AwaitExpression') return mayDeclare(node.argument, declarations);
  if (node.type === 'Literal' || node.type === 'AssignmentExpression') return false;
  return !declarations.has(node) && !SET_UP.test(rootName(node));
}

function specifiersIn(node: Node): string[] {
  if (node.type === 'ImportDeclaration') return [node.source.value];
  if (node.type !== 'VariableDeclaration') return [];
  return node.declarations.flatMap(({ init }) => {
    const [name] =
      init?.type === 'CallExpression' && rootName(init) === 'require' ? init.arguments : [];
    return name?.type === 'Literal' ? [String(name.value)] : [];
  });
}

function rootName(node: Node): string {
  if (node.type === 'CallExpression') return rootName(node.callee);
  if (node.type === 'MemberExpression') return rootName(node.object);
  if (node.type === 'ThisExpression') return 'this';
  return node.type === 'Identifier' ? node.name : '';
}
