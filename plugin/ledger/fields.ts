import { closest } from 'fastest-levenshtein';
import { isAlias, isMap, isNode, isScalar, isSeq } from 'yaml';
import type { Fence } from './outline.js';
import type { Problem } from './problems.js';
import { type Body, parseBody } from './yaml.js';

/**
 * One YAML mapping of a block. Each accessor records what is wrong and returns a harmless value,
 * so that one reading finds every error.
 */
export class Fields {
  readonly #entries = new Map<string, { value: unknown; line: number }>();
  readonly #misspelt = new Set<string>();

  private constructor(
    private readonly body: Body,
    private readonly problems: Problem[],
    readonly line: number,
  ) {}

  static of(fence: Pick<Fence, 'body' | 'line'>, problems: Problem[]): Fields | undefined {
    const body = parseBody(fence, problems);
    return body && new Fields(body, problems, fence.line).#fill(body.document.contents, 'a block');
  }

  has(key: string): boolean {
    return this.#entries.has(key);
  }

  get keys(): string[] {
    return [...this.#entries.keys()];
  }

  /** Records a problem on the line of `key`, or on the mapping's own. */
  refuse(message: string, key = ''): void {
    this.problems.push({ line: this.#entries.get(key)?.line ?? this.line, message });
  }

  allowOnly(validKeys: readonly string[], owner: string): void {
    for (const key of this.keys.filter((key) => !validKeys.includes(key))) {
      const nearest = closest(key.toLowerCase().slice(0, 100), validKeys);
      this.#misspelt.add(nearest);
      this.refuse(
        `unknown key "${key}" in ${owner}. Did you mean "${nearest}"? Valid keys: ${validKeys.join(', ')}.`,
        key,
      );
    }
  }

  text(key: string, { mayBeEmpty = false } = {}): string {
    if (!this.#require(key)) return '';
    const value = this.#value(key);
    if (!isScalar(value) || value.tag) {
      this.refuse(`"${key}" must be text. Quote a value that starts with one of [ { * ! &.`, key);
      return '';
    }
    const text = String(value.value);
    const isMeantEmpty = mayBeEmpty && value.type !== 'PLAIN';
    if (text.trim() === '' && !isMeantEmpty) {
      this.refuse(`"${key}" is empty.${mayBeEmpty ? ' Write "" for no text.' : ''}`, key);
    }
    return text;
  }

  optionalText(key: string): string | undefined {
    return this.has(key) ? this.text(key) : undefined;
  }

  /** A list of texts; one text reads as a list of one. */
  texts(key: string): string[] {
    if (isScalar(this.#value(key))) return [this.text(key)];
    const texts = this.#items(key)
      .map((item) => this.#resolve(item))
      .map((item) => (isScalar(item) ? String(item.value).trim() : ''));
    if (texts.includes('')) this.refuse(`every item of "${key}" must be a name.`, key);
    return texts;
  }

  mapping(key: string): Fields | undefined {
    return this.#child(this.#entries.get(key)?.value, `"${key}"`);
  }

  mappings(key: string): Fields[] {
    return this.#items(key).flatMap((item) => this.#child(item, `an item of "${key}"`) ?? []);
  }

  #require(key: string): boolean {
    if (!this.has(key) && !this.#misspelt.has(key)) this.refuse(`the key "${key}" is missing.`);
    return this.has(key);
  }

  #items(key: string): unknown[] {
    if (!this.#require(key)) return [];
    const value = this.#value(key);
    if (isSeq(value) && value.items.length > 0) return value.items;
    const isEmpty = isSeq(value) || (isScalar(value) && value.value === '');
    this.refuse(
      `"${key}" ${isEmpty ? 'is empty' : 'must be a list: start each item with "- "'}.`,
      key,
    );
    return [];
  }

  #value(key: string): unknown {
    return this.#resolve(this.#entries.get(key)?.value);
  }

  #resolve(node: unknown): unknown {
    return isAlias(node) ? node.resolve(this.body.document) : node;
  }

  #lineOf(node: unknown): number {
    return isNode(node) && node.range ? this.body.lineAt(node.range[0]) : this.line;
  }

  #child(node: unknown, name: string): Fields | undefined {
    return new Fields(this.body, this.problems, this.#lineOf(node)).#fill(node, name);
  }

  #fill(node: unknown, name: string): Fields | undefined {
    const mapping = this.#resolve(node);
    if (!isMap(mapping)) {
      this.refuse(`${name} must hold "key: value" lines, with a space after each colon.`);
      return undefined;
    }
    for (const { key, value } of mapping.items) {
      const text = isScalar(key) ? String(key.value) : '?';
      const line = this.#lineOf(key);
      const first = this.#entries.get(text);
      if (first) {
        const message = `duplicate key "${text}"; it is first on line ${first.line}. A new item starts with "- ".`;
        this.problems.push({ line, message });
      } else {
        this.#entries.set(text, { value, line });
      }
    }
    return this;
  }
}
