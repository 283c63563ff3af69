import { Parser } from 'saxen';
import { LIMITS } from '../limits.js';
import { cutShort, nestedTooDeeply, ReportError } from './errors.js';

/** Values are as written: see `unescaped`. */
export type Attributes = Record<string, string | undefined>;

export interface XmlListener {
  open(name: string, attributes: () => Attributes): void;
  close(name: string): void;
  /** Long captured output arrives with its middle left out. */
  text(text: string, isEscaped: boolean): void;
  comment(text: string): void;
}

const ENTITIES = new Map(
  Object.entries({ '&lt;': '<', '&gt;': '>', '&amp;': '&', '&quot;': '"', '&apos;': "'" }),
);
const PIECE = 1 << 20;
const OUTPUT_ELEMENTS = '(system-out|system-err|failure|error|stackTrace)';
const CAPTURED_OUTPUT = new RegExp(`^${OUTPUT_ELEMENTS}$`);
const OUTPUT_MARKUP = new RegExp(String.raw`\]\]>|<!\[CDATA\[|</${OUTPUT_ELEMENTS}`);
const NO_ATTRIBUTES_FOLLOW = /^<(!\[CDATA\[|[\w-]+>)/;

/** Streams a document to the listener, and refuses one that is not well formed. */
export async function readXml(chunks: AsyncIterable<string>, listener: XmlListener): Promise<void> {
  const open: string[] = [];
  let tags = 0;
  let pieces = 0;

  const refuse = ({ message }: Error, context: () => { line: number }): void => {
    // A package manager's banner or sign-off, in a redirected report.
    if (message.includes('outside of root')) return;
    if (/^(unexpected end|unclosed|missing start)/.test(message)) throw cutShort();
    // The parser counts lines from the start of each piece.
    const where = pieces === 1 ? ` at line ${context().line + 1}` : '';
    throw new ReportError(`is not well-formed XML${where}: ${message.replace(/ <.*>/s, '')}`);
  };
  const parser = new Parser()
    .on('error', refuse)
    .on('warn', refuse)
    .on('attention', refuseEntities)
    .on('text', (text) => listener.text(text, true))
    .on('cdata', (text) => listener.text(text, false))
    .on('comment', listener.comment)
    .on('openTag', (name, attributes) => {
      tags++;
      if (open.push(name) > LIMITS.nesting) throw nestedTooDeeply();
      listener.open(name, attributes);
    })
    .on('closeTag', (name) => {
      open.pop();
      listener.close(name);
    });

  let pending = '';
  let enough = PIECE;
  for await (const chunk of chunks) {
    pending += chunk;
    if (pending.length < enough) continue;
    // The parser holds a text until it ends, and captured output can be most of a report.
    if (CAPTURED_OUTPUT.test(open.at(-1) ?? '') && !OUTPUT_MARKUP.test(pending)) {
      pending = `${pending.slice(0, 16)} ${pending.slice(-16)}`;
      continue;
    }
    const tagsBefore = tags;
    const cut = safeCut(pending);
    pieces++;
    parser.write(pending.slice(0, cut));
    pending = pending.slice(cut);
    // It also rescans what it holds on each write, so wait longer each time that nothing ends.
    enough = tags > tagsBefore ? PIECE : enough * 2;
  }
  pieces++;
  parser.write(pending).end();
}

/** Not the parser's own decoder, which cuts characters past U+FFFF, such as emoji, to 16 bits. */
export function unescaped(text: string): string {
  if (!text.includes('&')) return text;
  return text.replace(/&(?:[a-z]{2,4}|#x?[\da-f]{1,7});/gi, (reference) => {
    const named = ENTITIES.get(reference);
    if (named) return named;
    const code = Number(`0${reference.slice(2, -1)}`);
    return reference[1] === '#' && code <= 0x10ffff ? String.fromCodePoint(code) : reference;
  });
}

/** Not inside a tag, where the parser would take a `>` in an unfinished attribute for its end. */
function safeCut(text: string): number {
  const lastTag = text.lastIndexOf('<');
  const isOutsideTag = lastTag >= 0 && NO_ATTRIBUTES_FOLLOW.test(text.slice(lastTag, lastTag + 32));
  return isOutsideTag ? text.length : Math.max(lastTag, 0);
}

function refuseEntities(declaration: string): void {
  if (!/<!ENTITY/i.test(declaration)) return;
  throw new ReportError(
    'declares XML entities, which are past the limits of what is read',
    'Supply the report as the runner wrote it, without entity declarations.',
  );
}
