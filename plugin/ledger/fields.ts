import { closest } from 'fastest-levenshtein';
import type { Fence } from './outline.js';
import type { Problem } from './problems.js';
import { parseBody, type YamlNode } from './yaml.js';

/**
 * One YAML mapping of a block. Each accessor records what is wrong and returns a harmless value,
 * so that one reading finds every error.
 */
export class Fields {
  readonly #entries = new Map<string, { value: YamlNode; line: number }>();
  readonly #misspelt: string[] = [];

  private constructor(
    private readonly problems: Problem[],
    readonly line: number,
  ) {}

  static of(fence: Pick<Fence, 'body' | 'line'>, problems: Problem[]): Fields | undefined {
    const body = parseBody(fence, problems);
    return body && Fields.#from({ ...body, line: fence.line }, 'a block', problems);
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
      this.#misspelt.push(nearest);
      this.refuse(
        `unknown key "${key}" in ${owner}. Did you mean "${nearest}"? Valid keys: ${validKeys.join(', ')}.`,
        key,
      );
    }
  }

  text(key: string, { mayBeEmpty = false } = {}): string {
    const value = this.#require(key);
    if (!value) return '';
    if (value.kind !== 'text') {
      this.refuse(`"${key}" must be text. Quote a value that starts with [ or {.`, key);
      return '';
    }
    const { text } = value;
    const isMeantEmpty = mayBeEmpty && value.isQuoted;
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
    if (this.#entries.get(key)?.value.kind === 'text') return [this.text(key)];
    const texts = this.#items(key).map(({ text }) => text.trim());
    if (texts.includes('')) this.refuse(`every item of "${key}" must be a name.`, key);
    return texts;
  }

  mapping(key: string): Fields | undefined {
    const value = this.#require(key);
    return value && Fields.#from(value, `"${key}"`, this.problems);
  }

  mappings(key: string): Fields[] {
    const name = `an item of "${key}"`;
    return this.#items(key).flatMap((item) => Fields.#from(item, name, this.problems) ?? []);
  }

  #require(key: string): YamlNode | undefined {
    if (!this.has(key) && !this.#misspelt.includes(key))
      this.refuse(`the key "${key}" is missing.`);
    return this.#entries.get(key)?.value;
  }

  #items(key: string): YamlNode[] {
    const value = this.#require(key);
    if (!value) return [];
    if (value.kind === 'list' && value.children.length > 0) return value.children;
    const isEmpty = value.children.length === 0 && value.text === '';
    this.refuse(
      `"${key}" ${isEmpty ? 'is empty' : 'must be a list: start each item with "- "'}.`,
      key,
    );
    return [];
  }

  static #from(
    { kind, line, children }: YamlNode,
    name: string,
    problems: Problem[],
  ): Fields | undefined {
    const fields = new Fields(problems, line);
    if (kind !== 'mapping') {
      fields.refuse(`${name} must hold "key: value" lines, with a space after each colon.`);
      return undefined;
    }
    for (let at = 0; at < children.length; at += 2) {
      fields.#add(children[at] as YamlNode, children[at + 1] as YamlNode);
    }
    return fields;
  }

  #add({ text, line }: YamlNode, value: YamlNode): void {
    const first = this.#entries.get(text);
    if (first) {
      const message = `duplicate key "${text}"; it is first on line ${first.line}. A new item starts with "- ".`;
      this.problems.push({ line, message });
    } else {
      this.#entries.set(text, { value, line });
    }
  }
}
