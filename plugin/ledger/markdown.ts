import MarkdownIt, { type Env, type StateBlock, type Token } from 'markdown-it';
import { LIMITS } from '../limits.js';

// One dialect covers `.md` and `.mdx`: CommonMark with tables, where, as in MDX, indentation
// makes no code and Markdown carries on inside tags. markdown-it reads it over ten times faster
// than the mdast parser, and `verify` pays for this on every run.
const parser = new MarkdownIt({ html: true, maxNesting: LIMITS.nesting });
parser.core.ruler.enableOnly(['normalize', 'block']);
parser.disable('html_block');
parser.block.ruler.at('code', indentedMarkdown);
parser.block.ruler.before('fence', 'comment', comment, { alt: ['paragraph', 'blockquote'] });
parser.block.ruler.before('fence', 'wrapper', wrapperLine, { alt: ['paragraph', 'blockquote'] });

const inlineParser = new MarkdownIt({ html: true });

/** Block tokens only; `parseInline` reads the few texts that matter. */
export function parseBlocks(markdown: string, env: Env): Token[] {
  return parser.parse(markdown, env);
}

export function parseInline(markdown: string, env: Env): Token[] {
  return inlineParser.parseInline(markdown, env)[0]?.children ?? [];
}

function startOfLine(state: StateBlock, line: number): number {
  return (state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0);
}

function textOfLine(state: StateBlock, line: number): string {
  return state.src.slice(startOfLine(state, line), state.eMarks[line]).trimEnd();
}

function indentedMarkdown(state: StateBlock, line: number, endLine: number): boolean {
  const outerIndent = state.blkIndent;
  const indent = state.sCount[line] ?? 0;
  if (indent - outerIndent < 4) return false;

  state.push('indented_open', '', 1).map = [line, line];
  state.blkIndent = indent;
  state.md.block.tokenize(state, line, endLine);
  state.blkIndent = outerIndent;
  state.push('indented_close', '', -1);
  return true;
}

const COMMENTS = [
  { starts: /<!--/y, opener: '<!--', closer: '-->', wholeLine: /-->$/ },
  { starts: /\{\s{0,200}\/\*/y, opener: '/*', closer: '*/', wholeLine: /\*\/\s*\}$/ },
];

function comment(state: StateBlock, line: number, endLine: number, silent: boolean): boolean {
  const kind = COMMENTS.find(({ starts }) => {
    starts.lastIndex = startOfLine(state, line);
    return starts.test(state.src);
  });
  if (!kind) return false;
  // One comment may close and another open on the same line.
  const closes = (text: string): boolean =>
    text.lastIndexOf(kind.closer) > text.lastIndexOf(kind.opener);
  const text = textOfLine(state, line);
  const sharesItsLine = closes(text) && !kind.wholeLine.test(text);
  if (sharesItsLine) return false;
  if (silent) return true;

  let last = line;
  while (last < endLine - 1 && !closes(textOfLine(state, last))) last += 1;
  state.line = last + 1;
  return true;
}

/** A line such as `<TabItem>` or `:::note` stands alone, so what it wraps may be indented. */
function wrapperLine(state: StateBlock, line: number, _endLine: number, silent: boolean): boolean {
  const text = textOfLine(state, line);
  if (!/^(?:<\/?[a-z].*>$|:::)/i.test(text)) return false;
  if (silent) return true;

  const token = state.push('inline', '', 0);
  token.content = text;
  token.map = [line, line + 1];
  state.line = line + 1;
  return true;
}
