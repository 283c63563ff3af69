import { createRequire } from 'node:module';
import type * as Oxc from 'oxc-parser';

/** A parsed JavaScript or TypeScript file. Offsets in its nodes index `text`. */
export interface Script {
  text: string;
  /** ESTree, without nodes for parentheses. Empty when the parser could not recover. */
  program: Oxc.Program;
  /** False when the file has a syntax error, so that `program` may lack some of it. */
  complete: boolean;
}

export interface Range {
  start: number;
  end: number;
}

let loaded: typeof Oxc | undefined;

/** A native addon, which a ledger that cites no script should not wait for. */
function oxc(): typeof Oxc {
  loaded ??= createRequire(import.meta.url)('oxc-parser') as typeof Oxc;
  return loaded;
}

export function isScript(path: string): boolean {
  return /\.([cm]?[jt]s|[jt]sx)$/i.test(path);
}

/** Type annotations are left out of the tree; `as`, `satisfies` and `!` remain as nodes. */
export function parseScript(path: string, text: string): Script {
  const { program, errors } = parseQuickly(path, text);
  return { text, program, complete: errors.length === 0 };
}

/** Nothing when the file does not parse, since the comments after the error are then unknown. */
export function commentRanges(path: string, text: string): Range[] | undefined {
  // The tree is only built when `program` is read.
  const { comments, errors } = parse(path, text);
  return errors.length === 0 ? comments.map(({ start, end }) => ({ start, end })) : undefined;
}

/** A node's children, in source order. */
export function childrenOf(node: Oxc.Node): Oxc.Node[] {
  const fields = node as unknown as Record<string, Oxc.Node | (Oxc.Node | null)[] | null>;
  const children: Oxc.Node[] = [];
  for (const key of oxc().visitorKeys[node.type] ?? []) {
    const field = fields[key];
    if (!Array.isArray(field)) {
      if (field) children.push(field);
    } else for (const child of field) if (child) children.push(child);
  }
  return children;
}

/** The expression inside `as`, `satisfies`, `!` and `?.` wrappers. */
export function unwrapped(node: Oxc.Node): Oxc.Node {
  switch (node.type) {
    case 'TSAsExpression':
    case 'TSSatisfiesExpression':
    case 'TSNonNullExpression':
    case 'TSTypeAssertion':
    case 'TSInstantiationExpression':
    case 'ChainExpression':
      return unwrapped(node.expression);
    default:
      return node;
  }
}

/** `b` in `a.b`, `a['b']`, `{ b: 1 }` and `{ 'b': 1 }`. */
export function keyName(key: Oxc.Node, computed: boolean): string | undefined {
  if (key.type === 'Identifier') return computed ? undefined : key.name;
  return key.type === 'Literal' && typeof key.value === 'string' ? key.value : undefined;
}

/** Below this many, raw transfer takes longer to set up than it saves. */
const MANY_SCRIPTS = 60;
let usesRawTransfer = false;

/** Raw transfer hands over the same tree as the parser's usual JSON, seven times faster. */
export function expectScripts(count: number): void {
  usesRawTransfer ||= count >= MANY_SCRIPTS;
}

function parseQuickly(path: string, text: string): Oxc.ParseResult {
  try {
    if (usesRawTransfer) return parse(path, text, true);
  } catch {
    // It reserves gigabytes of addresses, which some systems refuse.
    usesRawTransfer = false;
  }
  return parse(path, text);
}

function parse(path: string, text: string, rawTransfer = false): Oxc.ParseResult {
  // Babel and its kin allow JSX in any JavaScript file; in `.ts` it clashes with `<T>x`.
  const lang = /\.[cm]?ts$/i.test(path) ? 'ts' : /\.tsx$/i.test(path) ? 'tsx' : 'jsx';
  const options = { astType: 'js', preserveParens: false, rawTransfer } as const;
  const result = oxc().parseSync(path, text, { ...options, lang });
  if (lang !== 'jsx' || result.errors.length === 0) return result;
  // Most of Flow's types read as TypeScript's.
  const typed = oxc().parseSync(path, text, { ...options, lang: 'tsx' });
  return typed.errors.length === 0 ? typed : result;
}
