import {
  EVENT_ID,
  type Event,
  getScalarValue,
  parseEvents,
  SCALAR_STYLE,
  YAMLException,
} from 'js-yaml';
import { LIMITS } from '../limits.js';
import type { Fence } from './outline.js';
import type { Problem } from './problems.js';

/** A YAML value, with the ledger line that it starts on. */
export interface YamlNode {
  kind: 'text' | 'list' | 'mapping';
  line: number;
  text: string;
  isQuoted: boolean;
  /** A list's items, or a mapping's keys and values in turn. */
  children: YamlNode[];
}

const QUOTE_IT = 'If that is meant as text, put the value in quotes.';

/** A fence's YAML, with every scalar left as text and every alias resolved. */
export function parseBody(
  { body, line }: Pick<Fence, 'body' | 'line'>,
  problems: Problem[],
): YamlNode | undefined {
  try {
    const [document, another] = documentsOf(...eventsOf(body), line + 1);
    if (!another) return document ?? nodeOf('text', line);
    problems.push({ line, message: 'a block holds one YAML document. Remove the "---".' });
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
    problems.push({ line: line + 1 + (error.mark?.line ?? 0), message: explain(error.reason) });
  }
  return undefined;
}

/** People close a list of several lines under its key, where strict YAML wants it indented. */
function eventsOf(source: string, mendsLeft = 20): [Event[], string] {
  try {
    return [parseEvents(source, { maxDepth: LIMITS.nesting }), source];
  } catch (error) {
    const isOutdented = error instanceof YAMLException && error.reason === 'deficient indentation';
    const at = (isOutdented && error.mark?.position) || 0;
    if (!at || mendsLeft === 0 || !/[\]}]/.test(source.charAt(at))) throw error;
    return eventsOf(source.slice(0, at) + ' '.repeat(20) + source.slice(at), mendsLeft - 1);
  }
}

function explain(reason: string): string {
  if (reason.includes('maxDepth')) {
    return `this block is nested past the limit of ${LIMITS.nesting} levels.`;
  }
  if (reason.includes('tab character')) return `invalid YAML: ${reason}. Indent with spaces.`;
  if (reason.includes('limit')) return `invalid YAML: ${reason}. Write the values out.`;
  const lineUp = reason.includes('indentation') ? ' Line it up with its neighbours.' : '';
  return `invalid YAML: ${reason}.${lineUp} ${QUOTE_IT}`;
}

function nodeOf(kind: YamlNode['kind'], line: number): YamlNode {
  return { kind, line, text: '', isQuoted: false, children: [] };
}

/** The library's own tree has no positions, so this one is built from its events. */
function documentsOf(events: Event[], source: string, firstLine: number): YamlNode[] {
  const lineAt = lineCounter(source, firstLine);
  const anchors = new Anchors(source);
  const stream = nodeOf('list', firstLine);
  const open: YamlNode[] = [];

  for (const event of events) {
    const siblings = open.at(-1)?.children ?? [];
    if (event.type === EVENT_ID.DOCUMENT) open.push(stream);
    else if (event.type === EVENT_ID.POP) open.pop();
    else if (event.type === EVENT_ID.ALIAS) siblings.push(anchors.resolve(event, open));
    else if (event.tagStart >= 0) {
      YAMLException.throwAt(source, event.tagStart, 'a value starts with "!"');
    } else {
      const isText = event.type === EVENT_ID.SCALAR;
      const kind = isText ? 'text' : event.type === EVENT_ID.SEQUENCE ? 'list' : 'mapping';
      const node = nodeOf(kind, lineAt(isText ? event.valueStart : event.start));
      siblings.push(node);
      anchors.remember(event, node);
      if (isText) {
        node.text = getScalarValue(source, event);
        node.isQuoted = event.style !== SCALAR_STYLE.PLAIN;
      } else open.push(node);
    }
  }
  anchors.refuseUnused();
  return stream.children;
}

/** For offsets that are asked in order. */
function lineCounter(source: string, firstLine: number): (offset: number) => number {
  let line = firstLine;
  let lineEnd = source.indexOf('\n');
  return (offset) => {
    for (; lineEnd !== -1 && lineEnd < offset; line++) lineEnd = source.indexOf('\n', lineEnd + 1);
    return line;
  };
}

interface Named {
  anchorStart: number;
  anchorEnd: number;
}

class Anchors {
  readonly #nodes = new Map<string, YamlNode>();
  /** Where each anchor that no alias has named yet stands. */
  readonly #unused = new Map<string, number>();
  #expanded = 0;

  constructor(private readonly source: string) {}

  remember(event: Named, node: YamlNode): void {
    if (event.anchorStart < 0) return;
    this.#nodes.set(this.#nameOf(event), node);
    this.#unused.set(this.#nameOf(event), event.anchorStart);
  }

  /** In `replace: && isValid`, YAML would take the `&&` for an anchor and drop it. */
  refuseUnused(): void {
    const [at] = this.#unused.values();
    if (at !== undefined) YAMLException.throwAt(this.source, at, 'a value starts with "&"');
  }

  resolve(alias: Named, open: YamlNode[]): YamlNode {
    const refuse = (reason: string): never =>
      YAMLException.throwAt(this.source, alias.anchorStart, reason);
    const node = this.#nodes.get(this.#nameOf(alias)) ?? refuse('a value starts with "*"');
    if (open.includes(node) || this.#overspends(node)) {
      refuse(`aliases expand past the limit of ${LIMITS.yamlAliasNodes} nodes`);
    }
    this.#unused.delete(this.#nameOf(alias));
    return node;
  }

  #overspends({ children }: YamlNode): boolean {
    this.#expanded += 1;
    return (
      this.#expanded > LIMITS.yamlAliasNodes || children.some((child) => this.#overspends(child))
    );
  }

  #nameOf({ anchorStart, anchorEnd }: Named): string {
    return this.source.slice(anchorStart, anchorEnd);
  }
}
