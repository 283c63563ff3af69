import type { Node } from 'oxc-parser';
import { type Declaration, declarationsIn } from './declared-cases.js';
import type { DeclaredCase, DeclaredTests } from './declared-tests.js';
import { plainTitles } from './plain-titles.js';
import { parseScript, unwrapped } from './script.js';

/** What Vitest and Jest fill in from a row of the table: `%s`, `$name`, `$0`. */
const PLACEHOLDER = /%[a-zO#$%]|\$[\w#][\w.]*/;
/** Reporters drop, escape or replace these, each in its own way. */
const CONTROL = /\p{Cc}+/u;
const PLACEHOLDER_OR_CONTROL = new RegExp(`${PLACEHOLDER.source}|${CONTROL.source}`, 'u');
/** Calls at the top of a file or suite that declare no case. */
const SET_UP = /^((before|after|around)(All|Each)?|vi|jest|test|it|expect|chai|this)$/;
const HIDING =
  /\.(only|fail|fails|failing)\s*[(.]|\b(fit|fdescribe)\s*\(|\b(only|fails|expectFailure):/;

export function declaredInScript(text: string, path: string): DeclaredTests {
  const script = parseScript(path, text);
  const declarations = declarationsIn(script);
  if (!script.complete && declarations.length === 0) return declaredInWords(text);

  const cases: DeclaredCase[] = [];
  const suites = new Map<Declaration | undefined, DeclaredCase>();
  for (const declaration of declarations) {
    const summary = summaryOf(declaration, suites.get(declaration.parent));
    if (declaration.kind === 'case') cases.push(summary);
    else suites.set(declaration, summary);
  }

  const calls = new Set<Node>(declarations.map(({ call }) => call));
  const suiteStatements = declarations
    .filter(({ kind }) => kind === 'suite')
    .flatMap(({ body, call }): Node[] => {
      // Its function is written elsewhere.
      if (!body?.body) return call.arguments.slice(1);
      return body.body.type === 'BlockStatement' ? body.body.body : [body.body];
    });
  return {
    cases,
    imports: script.program.body.flatMap(specifiersIn).filter((name) => name.startsWith('.')),
    isOpenEnded: [...script.program.body, ...suiteStatements].some((node) =>
      mayDeclare(node, calls),
    ),
  };
}

/** As much as a script that does not parse still shows. */
function declaredInWords(text: string): DeclaredTests {
  const cases = [...(plainTitles(text) ?? [])].map(
    (title): DeclaredCase => ({ titleParts: [title], occurs: 'maybe' }),
  );
  return { cases, isOpenEnded: true, isSuspect: HIDING.test(text) };
}

/** What a suite or case is, given the suite around it. */
function summaryOf(declaration: Declaration, outer: DeclaredCase | undefined): DeclaredCase {
  const { modifiers: own } = declaration;
  const isRepeated = own.has('each') || own.has('looped') || own.has('indirect');
  const isSkipped = own.has('skip') || own.has('todo') || outer?.marked === 'skipped';
  const occurs = outer?.occurs ?? 'once';
  const suites =
    outer?.titleParts.length === 1 ? outer.suites?.concat(outer.titleParts) : undefined;
  return {
    titleParts: partsOf(declaration),
    suites: outer ? suites : [],
    occurs: isRepeated ? 'often' : occurs === 'once' && own.has('conditional') ? 'maybe' : occurs,
    marked: isSkipped ? 'skipped' : own.has('fails') ? 'expected-failure' : outer?.marked,
    isFocused: own.has('only') || outer?.isFocused,
  };
}

function partsOf({ titleParts, modifiers }: Declaration): string[] {
  const gap = modifiers.has('each') ? PLACEHOLDER_OR_CONTROL : CONTROL;
  return titleParts.some((part) => gap.test(part))
    ? titleParts.flatMap((part) => part.split(gap))
    : titleParts;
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
