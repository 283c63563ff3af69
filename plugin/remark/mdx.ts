import type { Expression, ImportDeclaration, Program } from 'estree';
import type { Root, RootContent } from 'mdast';
import type { MdxJsxAttribute, MdxJsxFlowElement, MdxjsEsm } from 'mdast-util-mdx';
import { dataFileOf, generatedModule, SITE_DATA_FILE } from './data-files.js';
import { openEntrySlots } from './entries.js';
import { wrapProse } from './prose.js';
import { fill, findSlots, isFence, type Slot } from './slots.js';

/**
 * Replaces fences and directives with theme components that import their verdicts. The result
 * depends on the document alone, so it is safe to cache. Returns whether it held fences.
 */
export function embedComponents(tree: Root, path: string): boolean {
  const found = findSlots(tree);
  if (found.length === 0) return false;

  const isLedger = found.some(isFence);
  const hasDirectives = !found.every(isFence);
  const slots = isLedger ? [...found, ...openEntrySlots(tree)] : found;
  const blocks = found.flatMap(({ embed }) => (embed.kind === 'block' ? [embed.loss] : []));

  wrapProse(slots, (loss, prose) =>
    element('LedgerlightProse', textAttributes({ describes: loss }), prose),
  );
  for (const slot of slots) fill(slot, embedElement(slot));

  const imports = {
    LedgerlightDocument: '@theme/Ledgerlight/Document',
    LedgerlightEmbed: '@theme/Ledgerlight/Embed',
    LedgerlightProse: '@theme/Ledgerlight/Prose',
    ...(isLedger && { ledgerlightOwn: generatedModule(dataFileOf(path)) }),
    ...(hasDirectives && { ledgerlightSite: generatedModule(SITE_DATA_FILE) }),
  };
  const attributes = [
    ...textAttributes({ blocks: blocks.join(' ') }),
    expressionAttribute('only', ONLY_PROP),
    ...(isLedger ? [expressionAttribute('own', identifier('ledgerlightOwn'))] : []),
    ...(hasDirectives ? [expressionAttribute('all', identifier('ledgerlightSite'))] : []),
  ];
  const isHoisted = ({ type }: RootContent): boolean => type === 'mdxjsEsm' || type === 'yaml';
  tree.children = [
    ...tree.children.filter(isHoisted),
    importsNode(imports),
    element(
      'LedgerlightDocument',
      attributes,
      tree.children.filter((node) => !isHoisted(node)),
    ),
  ];
  return isLedger;
}

// A loss's page renders the ledger's own module with this prop, and gets only that loss's prose.
const ONLY_PROP: Expression = {
  type: 'MemberExpression',
  object: identifier('props'),
  property: identifier('proseOfLoss'),
  computed: false,
  optional: false,
};

function embedElement({ embed }: Slot): RootContent {
  const { line, ...texts } = embed;
  const attributes = textAttributes(texts);
  if (line) attributes.push(expressionAttribute('line', { type: 'Literal', value: line }));
  const isInline = embed.kind === 'lamp' || embed.kind === 'entry';
  const type = isInline ? 'mdxJsxTextElement' : 'mdxJsxFlowElement';
  return { type, name: 'LedgerlightEmbed', attributes, children: [] };
}

function element(
  name: string,
  attributes: MdxJsxAttribute[],
  children: RootContent[],
): MdxJsxFlowElement {
  return {
    type: 'mdxJsxFlowElement',
    name,
    attributes,
    children: children as MdxJsxFlowElement['children'],
  };
}

function textAttributes(texts: Record<string, string | undefined>): MdxJsxAttribute[] {
  return Object.entries(texts).flatMap(([name, value]) =>
    value === undefined ? [] : [{ type: 'mdxJsxAttribute', name, value }],
  );
}

function expressionAttribute(name: string, expression: Expression): MdxJsxAttribute {
  const estree = program([{ type: 'ExpressionStatement', expression }]);
  const value = { type: 'mdxJsxAttributeValueExpression', value: '', data: { estree } } as const;
  return { type: 'mdxJsxAttribute', name, value };
}

function importsNode(imports: Record<string, string>): MdxjsEsm {
  const declarations = Object.entries(imports).map(
    ([name, source]): ImportDeclaration => ({
      type: 'ImportDeclaration',
      specifiers: [{ type: 'ImportDefaultSpecifier', local: identifier(name) }],
      source: { type: 'Literal', value: source },
      attributes: [],
    }),
  );
  return { type: 'mdxjsEsm', value: '', data: { estree: program(declarations) } };
}

function program(body: Program['body']): Program {
  return { type: 'Program', sourceType: 'module', body };
}

function identifier(name: string): { type: 'Identifier'; name: string } {
  return { type: 'Identifier', name };
}
