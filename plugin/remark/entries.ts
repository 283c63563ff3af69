import type { Heading, Paragraph, Parents, PhrasingContent, Root, TableCell } from 'mdast';
import { toString as textOf } from 'mdast-util-to-string';
import { EXIT, SKIP, visitParents } from 'unist-util-visit-parents';
import { LOSS_LIST_ANCHOR, opensLossList, splitLeadingId } from '../ledger/syntax.js';
import type { Slot } from './slots.js';

type Passage = Paragraph | TableCell | Heading;

/** Where a loss is named: before the child `before` of `passage`. */
interface Naming {
  id: string;
  isMention: boolean;
  passage: Passage;
  before: PhrasingContent;
  ancestors: Parents[];
}

/** Makes room for a lamp in front of each entry of the loss list. */
export function openEntrySlots(tree: Root): Slot[] {
  const chosen = new Map<string, Naming>();
  for (const naming of namingsInLossList(tree)) {
    const earlier = chosen.get(naming.id);
    if (!earlier || (earlier.isMention && !naming.isMention)) chosen.set(naming.id, naming);
  }
  return [...chosen.values()].map(({ id, passage, before, ancestors }) => {
    const node: PhrasingContent = { type: 'text', value: '' };
    passage.children.splice(passage.children.indexOf(before), 0, node);
    return { embed: { kind: 'entry', loss: id }, node, ancestors: [...ancestors, passage] };
  });
}

function namingsInLossList(tree: Root): Naming[] {
  const namings: Naming[] = [];
  let listDepth: number | undefined;
  visitParents(tree, (node, ancestors) => {
    if (listDepth === undefined) {
      if (node.type === 'heading' && isLossListHeading(node)) listDepth = node.depth;
      return undefined;
    }
    if (node.type === 'heading' && node.depth <= listDepth) return EXIT;
    if (node.type !== 'paragraph' && node.type !== 'tableCell' && node.type !== 'heading') {
      return undefined;
    }
    namings.push(...namingsIn(node, [...ancestors]));
    return SKIP;
  });
  return namings;
}

function isLossListHeading(heading: Heading): boolean {
  return opensLossList(textOf(heading)) || heading.data?.hProperties?.id === LOSS_LIST_ANCHOR;
}

function namingsIn(passage: Passage, ancestors: Parents[]): Naming[] {
  const parent = ancestors.at(-1);
  const isLaterCell = parent?.type === 'tableRow' && parent.children[0] !== passage;
  const lines = splitLines(passage);

  return lines.flatMap((line, index) => {
    const isWrapped = parent?.type === 'listItem' && index > 0;
    const named = (nodes: PhrasingContent[], isMention: boolean): Naming[] => {
      const id = splitLeadingId(textOf(nodes, { includeHtml: false }))?.id;
      const [before] = nodes;
      return id && before ? [{ id, isMention, passage, before, ancestors }] : [];
    };
    return [
      ...(isLaterCell ? [] : named(line, isWrapped || passage.type === 'heading')),
      ...line.flatMap((node) => (node.type === 'strong' ? named([node], true) : [])),
    ];
  });
}

/** Cuts the passage's text nodes at line ends, so that each line starts with a node of its own. */
function splitLines(passage: Passage): PhrasingContent[][] {
  passage.children = passage.children.flatMap((node): PhrasingContent[] =>
    node.type === 'text'
      ? node.value.split(/(?<=\n)/).map((value) => ({ type: 'text', value }))
      : [node],
  );
  const lines: PhrasingContent[][] = [[]];
  for (const node of passage.children) {
    lines.at(-1)?.push(node);
    if (node.type === 'break' || (node.type === 'text' && node.value.endsWith('\n')))
      lines.push([]);
  }
  return lines;
}
