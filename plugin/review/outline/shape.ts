import type { JSXChild, Node, ObjectExpression } from 'oxc-parser';
import { keyName, unwrapped } from '../../repo/script.js';
import { type Binding, isFunction, plainPattern, type References } from './bindings.js';

/** Code without its formatting, comments, types and local names. */
export interface Shape {
  /** Each binding that may be renamed is a `$`. */
  text: string;
  /** What each `$` stands for, in order. */
  bindings: Binding[];
  /** Every node that went into it. */
  nodes: Node[];
}

interface Shaping {
  references: References;
  /** Offered each nested node. True leaves it out, to be compared on its own. */
  detach?: (node: Node, parent: Node, field: string) => boolean;
  /** An expected value means the same with its keys in any order; an input may not. */
  sortsKeys?: boolean;
}

const SPELLING = new Set(['type', 'start', 'end', 'raw', 'shorthand', 'method', 'directive']);

export function shapeOf(roots: Node[], { references, detach, sortsKeys }: Shaping): Shape {
  const bindings: Binding[] = [];
  const nodes: Node[] = [];

  const nameOf = (node: Node & { name: string }): string => {
    const reference = references.get(node);
    if (!reference) return node.name;
    if (!reference.binding.label) bindings.push(reference.binding);
    return `${reference.binding.label ?? '$'}${reference.key ? `.${reference.key}` : ''}`;
  };

  const printField = (value: unknown, parent: Node, field: string): string => {
    if (Array.isArray(value)) return `[${value.map((item) => printField(item, parent, field))}]`;
    if (typeof value !== 'object' || !value || !('type' in value)) return JSON.stringify(value);
    return detach?.(value as Node, parent, field) ? '…' : print(value as Node);
  };

  const fieldsOf = (node: Node, replaced: Record<string, string> = {}): string => {
    const fields = Object.entries(node).filter(([field]) => !SPELLING.has(field));
    return `(${fields.map(([field, value]) => replaced[field] ?? printField(value, node, field))})`;
  };

  const keyed = (node: Node, field: string, key: Node, computed: boolean): string => {
    const name = key.type === 'Literal' ? String(key.value) : keyName(key, computed);
    return fieldsOf(
      node,
      name === undefined ? {} : { [field]: JSON.stringify(name), computed: '' },
    );
  };

  const print = (wrapped: Node): string => {
    const node = unwrapped(wrapped);
    nodes.push(node);
    const literal = literalOf(node);
    if (literal !== undefined) return literal;
    if (isFunction(node)) {
      const name = node.id ? print(node.id) : '';
      const parameters = printField(node.params, node, 'params');
      const kind = `${node.async ? 'async ' : ''}function${node.generator ? '*' : ''}`;
      return `${kind} ${name}${parameters}${printField(node.body, node, 'body')}`;
    }
    switch (node.type) {
      case 'Identifier':
      case 'JSXIdentifier':
        return nameOf(node);
      case 'MemberExpression':
        return `member${keyed(node, 'property', node.property, node.computed)}`;
      case 'Property':
      case 'PropertyDefinition':
      case 'MethodDefinition':
        return `${node.type}${keyed(node, 'key', node.key, node.computed)}`;
      case 'ObjectPattern': {
        const [first] = plainPattern(node) ? node.properties : [];
        const shared = first?.type === 'Property' ? references.get(first.value) : undefined;
        // Only a pattern that declares its names has a key; `({ a } = b)` assigns them.
        if (!shared?.key) break;
        if (!shared.binding.label) bindings.push(shared.binding);
        return '{$}';
      }
      case 'ObjectExpression':
        return `object${printField(sortsKeys ? byKey(node) : node.properties, node, 'properties')}`;
      case 'VariableDeclaration':
        return `variables${fieldsOf(node, { kind: keywordOf(node.kind) })}`;
      case 'LogicalExpression':
        return `${node.operator}${printField(operandsOf(node, node.operator), node, 'operands')}`;
      case 'BlockStatement':
        return printField(node.body.filter(hasMeaning), node, 'statements');
      case 'JSXElement':
      case 'JSXFragment': {
        const tag = node.type === 'JSXElement' ? print(node.openingElement) : '';
        const children = jsxChildren(node.children).map((child) =>
          typeof child === 'string' ? JSON.stringify(child) : print(child),
        );
        return `<${tag}>[${children}]`;
      }
      case 'JSXOpeningElement':
        return fieldsOf(node, { selfClosing: '' });
      case 'JSXExpressionContainer':
        return print(node.expression);
      case 'JSXAttribute':
        if (node.value?.type !== 'Literal') break;
        return `${node.type}${fieldsOf(node, { value: JSON.stringify(unquoted(node.value.value)) })}`;
    }
    return `${node.type}${fieldsOf(node)}`;
  };

  return { text: roots.map(print).join(), bindings, nodes };
}

/** The text of a string, or of a template with nothing computed in it. */
export function stringOf(node: Node | undefined): string | undefined {
  if (node?.type === 'Literal') return typeof node.value === 'string' ? node.value : undefined;
  if (node?.type !== 'TemplateLiteral' || node.expressions.length > 0) return undefined;
  return node.quasis[0]?.value.cooked ?? undefined;
}

/** False for what the compiler erases. */
export function hasMeaning(node: Node): boolean {
  if (node.type === 'TSModuleDeclaration') return !node.declare;
  return !/^(EmptyStatement|TS(TypeAlias|Interface)Declaration|TSDeclareFunction)$/.test(node.type);
}

/** Linters swap `let` and `const`. */
export function keywordOf(kind: string): string {
  return kind === 'const' ? 'let' : kind;
}

function literalOf(node: Node): string | undefined {
  const text = stringOf(node);
  if (text !== undefined) return JSON.stringify(text);
  if (node.type !== 'Literal') return undefined;
  if ('regex' in node) return `/${node.regex.pattern}/${[...node.regex.flags].sort().join('')}`;
  return typeof node.value === 'bigint' ? `${node.value}n` : String(node.value);
}

function byKey({ properties }: ObjectExpression): Node[] {
  const keyOf = (it: Node): string | undefined =>
    it.type === 'Property' ? keyName(it.key, it.computed) : undefined;
  if (properties.some((it) => keyOf(it) === undefined)) return properties;
  return properties.toSorted((a, b) => {
    const [first = '', second = ''] = [keyOf(a), keyOf(b)];
    return Number(first > second) - Number(first < second);
  });
}

/** Formatters drop the parentheses of `a && (b && c)`. */
function operandsOf(node: Node, operator: string): Node[] {
  if (node.type !== 'LogicalExpression' || node.operator !== operator) return [node];
  return [...operandsOf(node.left, operator), ...operandsOf(node.right, operator)];
}

/** What would be rendered: line breaks vanish at the edges of text, and `{' '}` is text. */
function jsxChildren(children: JSXChild[]): (string | Node)[] {
  const merged: (string | Node)[] = [];
  for (const child of children) {
    const inner = child.type === 'JSXExpressionContainer' ? child.expression : child;
    if (inner.type === 'JSXEmptyExpression') continue;
    const text =
      inner.type === 'JSXText'
        ? inner.value.replace(/[ \t\n]+/g, (space, at: number) => {
            const isEdge = at === 0 || at + space.length === inner.value.length;
            return isEdge && space.includes('\n') ? '' : ' ';
          })
        : stringOf(inner);
    const last = merged.at(-1);
    if (text === undefined) merged.push(inner);
    else if (typeof last === 'string') merged[merged.length - 1] = last + text;
    else if (text) merged.push(text);
  }
  return merged;
}

function unquoted(attribute: string): string {
  return attribute.replaceAll('&quot;', '"').replaceAll('&apos;', "'");
}
