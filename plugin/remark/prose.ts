import type { Nodes, Parents, RootContent } from 'mdast';
import { isFence, type Slot } from './slots.js';

type Wrap = (loss: string, prose: RootContent[]) => RootContent;

/** Wraps the prose that leads up to each block, so that the loss's own page can show just that. */
export function wrapProse(slots: Slot[], wrap: Wrap): void {
  const ledgerParts = new Set<Nodes>(
    slots
      .filter((slot) => isFence(slot) || slot.embed.kind === 'entry')
      .flatMap(({ node, ancestors }) => [node, ...ancestors]),
  );
  const isProse = (node: RootContent): boolean => !ledgerParts.has(node) && !endsProse(node);

  // For each parent, the children that prose leads up to, and the loss that it then describes.
  const targets = new Map<Parents, Map<Nodes, string>>();
  const aim = (parent: Parents | undefined, child: Nodes | undefined, loss: string): void => {
    if (!parent || !child || targets.get(parent)?.has(child)) return;
    targets.set(parent, (targets.get(parent) ?? new Map()).set(child, loss));
  };
  for (const { embed, node, ancestors } of slots) {
    if (embed.kind !== 'block' || !embed.loss) continue;
    aim(ancestors.at(-1), node, embed.loss);
    // A block in an admonition or a tab is also described by what leads up to that.
    aim(ancestors[0], ancestors[1], embed.loss);
  }

  for (const [parent, losses] of targets) {
    const children: RootContent[] = [];
    for (const child of parent.children) {
      const loss = losses.get(child);
      const prose = loss
        ? children.splice(children.findLastIndex((node) => !isProse(node)) + 1)
        : [];
      if (loss && prose.length > 0) children.push(wrap(loss, prose));
      children.push(child);
    }
    Object.assign(parent, { children });
  }
}

// These belong to the page, or to the element around the block, rather than to one loss.
const STRUCTURE = ['heading', 'thematicBreak', 'html', 'yaml', 'mdxjsEsm'];
const STRUCTURAL_TAGS = ['header', 'summary', 'mdxAdmonitionTitle', 'Head'];

function endsProse(node: RootContent): boolean {
  const tag = 'name' in node ? node.name : node.data?.hName;
  return STRUCTURE.includes(node.type) || STRUCTURAL_TAGS.includes(tag ?? '');
}
