import {
  Composer,
  type CST,
  type Document,
  isAlias,
  isCollection,
  isPair,
  Lexer,
  LineCounter,
  Parser,
  visit,
} from 'yaml';
import { LIMITS } from '../limits.js';
import type { Fence } from './outline.js';
import type { Problem } from './problems.js';

export interface Body {
  document: Document.Parsed;
  /** The ledger line of an offset into the body. */
  lineAt(offset: number): number;
}

const QUOTE_IT = 'If that is meant as text, put the value in quotes.';

/** A fence's YAML, with every scalar left as a string. */
export function parseBody(
  fence: Pick<Fence, 'body' | 'line'>,
  problems: Problem[],
): Body | undefined {
  const lines = new LineCounter();
  const lineAt = (offset: number): number => fence.line + lines.linePos(offset).line;
  const refuse = (message: string, line = fence.line): undefined => {
    problems.push({ line, message });
  };

  const tokens = parseWithinDepth(fence.body, lines);
  if (!tokens) return refuse(`this block is nested past the limit of ${LIMITS.nesting} levels.`);

  // The library's own check for repeated keys takes quadratic time; `Fields` has one.
  const composer = new Composer({ schema: 'failsafe', uniqueKeys: false });
  const [document, another] = composer.compose(tokens, true, fence.body.length);
  if (!document || another) return refuse('a block holds one YAML document. Remove the "---".');

  const [fault] = [...document.errors, ...document.warnings];
  if (fault) {
    const advice = fault.code === 'TAB_AS_INDENT' ? 'Indent with spaces.' : QUOTE_IT;
    return refuse(`invalid YAML: ${fault.message}. ${advice}`, lineAt(fault.pos[0]));
  }
  if (fence.body.includes('*') && aliasesExpandTooFar(document)) {
    return refuse(`YAML aliases expand past the limit of ${LIMITS.yamlAliasNodes} nodes.`);
  }
  return { document, lineAt };
}

/** Stops at the limit, where `parseDocument` would read on and then overflow the stack. */
function parseWithinDepth(source: string, lines: LineCounter): CST.Token[] | undefined {
  lines.addNewLine(0);
  const parser = new Parser(lines.addNewLine);
  const tokens: CST.Token[] = [];
  for (const lexeme of new Lexer().lex(source)) {
    for (const token of parser.next(lexeme)) tokens.push(token);
    if (parser.stack.length > LIMITS.nesting) return undefined;
  }
  return [...tokens, ...parser.end()];
}

function aliasesExpandTooFar(document: Document): boolean {
  let remaining: number = LIMITS.yamlAliasNodes;
  const overspends = (node: unknown): boolean => {
    if (isPair(node)) return overspends(node.key) || overspends(node.value);
    remaining -= 1;
    if (remaining < 0) return true;
    if (isAlias(node)) {
      const target = node.resolve(document);
      return isCollection(target) && target.items.some(overspends);
    }
    return isCollection(node) && node.items.some(overspends);
  };
  visit(document, { Alias: (_, alias) => (overspends(alias) ? visit.BREAK : undefined) });
  return remaining < 0;
}
