import { dump } from 'js-yaml';

export const fence = (tag, body) =>
  `\`\`\`${tag}\n${typeof body === 'string' ? `${body}\n` : dump(body, { noRefs: true, skipInvalid: true })}\`\`\`\n`;

/**
 * A ledger from `{ L1: [claims] }` or `{ L1: { title, covers, breaks, accepted } }`.
 * A loss with nothing but a title gets no block.
 */
export function ledgerOf(losses, config = { repo: '.' }) {
  const entries = Object.entries(losses).map(([id, value]) => {
    const { title = `Loss ${id}.`, ...block } = Array.isArray(value) ? { covers: value } : value;
    return { id, title, block };
  });
  return [
    fence('ledgerlight-config', config),
    '## Loss list\n',
    ...entries.map(({ id, title }) => `- **${id}** ${title}`),
    '\n## Lights\n',
    ...entries
      .filter(({ block }) => Object.keys(block).length > 0)
      .map(
        ({ id, block }) =>
          `How ${id} is guarded.\n\n${fence('ledgerlight', { loss: id, ...block })}`,
      ),
  ].join('\n');
}

const BLOCK = /^```ledgerlight\n[\s\S]*?^```$/gm;
const indent = (text, prefix) => text.replace(/^/gm, prefix);
const TABS = "import Tabs from '@theme/Tabs';\nimport TabItem from '@theme/TabItem';\n\n";

/** The same ledger as people save it, by file name. */
export const SAVED_FORMS = {
  'crlf.md': (text) => text.replaceAll('\n', '\r\n'),
  'bom.md': (text) => `\uFEFF---\ntitle: With a BOM\n---\n\n${text}`,
  'front-matter.mdx': (text) => `---\r\n# Loss list\r\ntitle: Front matter\r\n---\r\n\r\n${text}`,
  'table.md': (text) =>
    text
      .replace(/^- (\S+) (.*)$(?=\n(?:- \*|\n## Lights))/gm, '| $1 | $2 |')
      .replace('| **L1**', '| Id | Loss |\n| - | - |\n$&'),
  'admonition.md': (text) => text.replace(BLOCK, ':::note\n$&\n:::'),
  'quote.md': (text) => text.replace(BLOCK, (block) => indent(block, '> ')),
  'list.md': (text) => text.replace(BLOCK, (block) => `1. Claims:\n\n${indent(block, '   ')}`),
  'details.md': (text) =>
    text.replace(BLOCK, '<details>\n<summary>Claims</summary>\n\n$&\n\n</details>'),
  'tabs.mdx': (text) =>
    TABS +
    text.replace(
      BLOCK,
      (block) => `<Tabs>\n  <TabItem value="a">\n${indent(block, '    ')}\n  </TabItem>\n</Tabs>`,
    ),
  'code-block.md': (text) => text.replace(BLOCK, '````mdx-code-block\n$&\n````'),
  'tildes.md': (text) =>
    text.replace(/^```ledgerlight$/gm, '```LedgerLight title="x"').replaceAll('```', '~~~'),
  'commonmark.md': (text) => `---\nmdx:\n  format: md\n---\n\n${text}`,
  'comments.md': (text) => {
    const old = fence('ledgerlight', 'loss: L1\ncovers: [{file: old}]');
    return `${text}\n<!--\n${old}-->\n\n{/*\n${old}*/}\n`;
  },
};
