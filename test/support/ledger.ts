import { stringify } from 'yaml';

export const fence = (tag, body) =>
  `\`\`\`${tag}\n${typeof body === 'string' ? `${body}\n` : stringify(body)}\`\`\`\n`;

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
