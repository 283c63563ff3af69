import type { Code, Nodes, Parents, Root, RootContent } from 'mdast';
import type { LeafDirective, TextDirective } from 'mdast-util-directive';
import { toString as textOf } from 'mdast-util-to-string';
import { visitParents } from 'unist-util-visit-parents';
import { lossIdOfBlock } from '../ledger/block.js';
import { fenceKindOf, parseLossId } from '../ledger/syntax.js';
import type { Embed } from './types.js';

/** A place in a document where something of ours goes. */
export interface Slot {
  embed: Embed;
  /** The node that the embed replaces. */
  node: RootContent;
  /** From the root down to the node's parent. */
  ancestors: Parents[];
}

/** The ledger fences and the directives of a document, in order. */
export function findSlots(tree: Root): Slot[] {
  const slots: Slot[] = [];
  visitParents(tree, (node, ancestors) => {
    const embed = embedOf(node);
    if (embed && node.type !== 'root') slots.push({ embed, node, ancestors: [...ancestors] });
  });
  return slots;
}

export function isFence({ node }: Slot): boolean {
  return node.type === 'code';
}

/** In place, so that no list of siblings is searched once for each of thousands of blocks. */
export function fill({ node }: Slot, replacement: Nodes): void {
  for (const key of Object.keys(node)) Reflect.deleteProperty(node, key);
  Object.assign(node, replacement);
}

function embedOf(node: Nodes): Embed | undefined {
  if (node.type === 'code') return embedOfFence(node);
  if (node.type === 'textDirective' || node.type === 'leafDirective') return embedOfDirective(node);
  return undefined;
}

function embedOfFence({ lang, value, position }: Code): Embed | undefined {
  const kind = fenceKindOf(lang);
  const line = position?.start.line;
  if (kind === 'config') return { kind: 'summary', line };
  return kind && { kind: 'block', loss: lossIdOfBlock(value), line };
}

function embedOfDirective(node: TextDirective | LeafDirective): Embed | undefined {
  const { id, ledger, verdict } = node.attributes ?? {};
  const written = id ?? textOf(node);
  const loss = parseLossId(written) ?? written;
  const place = { ledger: ledger ?? undefined, line: node.position?.start.line };

  // Without a label it is ordinary text, as in "packet:loss".
  if (node.type === 'textDirective') {
    return node.name === 'loss' && written ? { kind: 'lamp', loss, ...place } : undefined;
  }
  if (node.name === 'loss') return { kind: 'panel', loss, ...place };
  if (node.name === 'ledger') return { kind: 'summary', ...place };
  if (node.name === 'losses') return { kind: 'table', verdict: verdict?.toLowerCase(), ...place };
  return undefined;
}
