import type { Env, Token } from 'markdown-it';
import { LIMITS } from '../limits.js';
import { parseBlocks, parseInline } from './markdown.js';
import type { Problem } from './problems.js';
import { type FenceKind, fenceKindOf } from './syntax.js';

/** What a ledger's reader needs of a Markdown document. */
export interface Outline {
  fences: Fence[];
  passages: Passage[];
  problems: Problem[];
}

export interface Fence {
  kind: FenceKind;
  tag: string;
  body: string;
  /** The line of the opening backticks. */
  line: number;
}

/** A heading, table row, list item's first paragraph, or other paragraph. */
export interface Passage {
  kind: 'heading' | 'row' | 'item' | 'paragraph';
  headingLevel?: number;
  line: number;
  markdown: string;
  read(): TextLine[];
}

export interface TextLine {
  text: string;
  /** Where each bold run starts in `text`. */
  boldAt: number[];
}

const FRONT_MATTER = /^---[ \t]*\r?\n([\s\S]*?\r?\n)??---[ \t]*(?=\r?\n|$)/;
const ITEM = /^[ \t>]{0,40}(?:[-*+|]|\d{1,9}[.)]|l-?\d)/gim;
const SWALLOWED_FENCE = /^[ \t]*(?:`{3,}|~{3,})[ \t]*(?:ledgerlight|lantern)(?:-config)?[^`\n]*$/im;

export function outlineOf(markdown: string): Outline {
  const outline: Outline = { fences: [], passages: [], problems: [] };
  // Each costs kilobytes to parse and judge, so the limit on bytes does not bound the memory.
  if ((markdown.match(ITEM)?.length ?? 0) > LIMITS.ledgerItems) {
    const message = `past the limit of ${LIMITS.ledgerItems} list items and rows. Split it.`;
    return { ...outline, problems: [{ message }] };
  }
  const withoutFrontMatter = markdown.replace(FRONT_MATTER, (text) => text.replace(/[^\n]/g, ''));
  collect(withoutFrontMatter, 1, outline, true);
  return outline;
}

function collect(markdown: string, firstLine: number, outline: Outline, isTop: boolean): void {
  const env = {};
  const tokens = parseBlocks(markdown, env);
  let cells: string[] = [];
  let line = firstLine;

  const reader = (text: string, line: number) => (): TextLine[] => {
    if (text.length <= LIMITS.passageLength) return linesOf(text, env);
    const message = `this passage is past the limit of ${LIMITS.passageLength} characters. Split it with blank lines.`;
    outline.problems.push({ line, message });
    return [];
  };

  for (const [index, token] of tokens.entries()) {
    if (token.map) line = firstLine + token.map[0];
    if (token.level >= LIMITS.nesting - 1) {
      outline.problems.push({
        line,
        message: `nested past the limit of ${LIMITS.nesting} levels.`,
      });
      return;
    }
    const before = tokens[index - 1];

    if (token.type === 'fence') {
      const [tag = ''] = token.info.trim().split(/\s/, 1);
      // Docusaurus unwraps these before it parses the page.
      if (tag === 'mdx-code-block' && isTop) collect(token.content, line + 1, outline, false);
      else addFence(token, tag, line, outline);
    } else if (token.type === 'tr_close') {
      const row = cells.filter(Boolean).join(' — ');
      outline.passages.push({ kind: 'row', line, markdown: row, read: reader(row, line) });
      cells = [];
    } else if (token.type === 'inline' && /^t[dh]_open$/.test(before?.type ?? '')) {
      cells.push(token.content);
    } else if (token.type === 'inline') {
      outline.passages.push({
        ...kindOf(before, tokens[index - 2]),
        line,
        markdown: token.content,
        read: reader(token.content, line),
      });
      if (SWALLOWED_FENCE.test(token.content)) {
        const message =
          'this paragraph runs into an indented fence. Put a blank line between them.';
        outline.problems.push({ line, message });
      }
    }
  }
}

function addFence(token: Token, tag: string, line: number, outline: Outline): void {
  const kind = fenceKindOf(tag);
  if (!kind) return;
  outline.fences.push({ kind, tag, body: token.content, line });

  // A block that was cut short may have lost claims, and what is left could be lit.
  const [start, end] = token.map ?? [0, 0];
  const bodyLines = token.content.split('\n').length - (/(?:^|\n)$/.test(token.content) ? 1 : 0);
  if (end - start < bodyLines + 2) {
    outline.problems.push({ line, message: `this ${tag} fence is never closed.` });
  }
}

function kindOf(parent?: Token, grandparent?: Token): Pick<Passage, 'kind' | 'headingLevel'> {
  if (parent?.type === 'heading_open') {
    return { kind: 'heading', headingLevel: Number(parent.tag.slice(1)) };
  }
  return { kind: grandparent?.type === 'list_item_open' ? 'item' : 'paragraph' };
}

const BOLD_TAG = /^<(?:b|strong)[\s>]/i;
// Any other tag is part of the title, as in `List<String>`.
const STYLING_TAG =
  /^<(?:!--|\/?(?:a|b|code|em|i|kbd|li|mark|ol|p|span|strong|sub|sup|u|ul)[\s/>])/i;
const MDX_ASIDE = /\{(?:#[\w-]+|\s*\/\*[^{}]*\*\/\s*)\}/g;

function linesOf(markdown: string, env: Env): TextLine[] {
  let current: TextLine = { text: '', boldAt: [] };
  const lines = [current];
  for (const { type, content } of parseInline(markdown.replace(MDX_ASIDE, ''), env)) {
    const isTag = type === 'html_inline';
    if (type === 'softbreak' || type === 'hardbreak') {
      current = { text: '', boldAt: [] };
      lines.push(current);
    } else if (type === 'strong_open' || (isTag && BOLD_TAG.test(content))) {
      current.boldAt.push(current.text.length);
    } else if (isTag && /^<br\b/i.test(content)) {
      current.text += ' ';
    } else if (type !== 'image' && !(isTag && STYLING_TAG.test(content))) {
      current.text += content;
    }
  }
  return lines;
}
