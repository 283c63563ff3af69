import { resolve } from 'node:path';
import { resolveEmbed } from '@theme/Ledgerlight/resolveEmbed';
import View from '@theme/Ledgerlight/View';
import type { ElementContent } from 'hast';
import type { Root, RootContent } from 'mdast';
import type { VFile } from 'vfile';
import { check } from '../../check.js';
import { InputError } from '../../errors.js';
import { parseLedger } from '../../ledger/read.js';
import type { Ledger } from '../../ledger/types.js';
import { settingsOf, type ValidRemarkOptions } from '../../options.js';
import { publishLedger } from '../../publish/publication.js';
import { formatResult } from '../../publish/terminal.js';
import { decodeText } from '../../text.js';
import type { LedgerResult } from '../../verdict/types.js';
import { openEntrySlots } from '../entries.js';
import { fill, findSlots, isFence } from '../slots.js';

const ORIGIN = { source: 'ledgerlight' };

/** Judges the document, and puts the theme's own markup in place of its fences and directives. */
export async function embedHtml(
  tree: Root,
  file: VFile,
  options: ValidRemarkOptions,
): Promise<void> {
  const found = findSlots(tree);
  if (!found.some(isFence)) return;

  const [result] = await check([ledgerOf(file)], settingsOf(options, file.cwd));
  if (!result) return;
  const entry = { result, title: result.ledger.id, unlisted: false };
  const ledger = await publishLedger(entry, { ...options, expiresAfter: false });

  for (const slot of [...found, ...openEntrySlots(tree)]) {
    const subject = resolveEmbed(slot.embed, { own: ledger, ledgers: [ledger] });
    if (typeof subject === 'string') file.fail(subject, { ...ORIGIN, place: slot.node.position });
    fill(slot, nodeOf(View({ ...subject, expired: false }) as unknown as ElementContent));
  }
  gate(file, result, options.onDark);
}

function ledgerOf(file: VFile): Ledger {
  const markdown = typeof file.value === 'string' ? file.value : decodeText(file.value);
  try {
    // A document without a path is judged as if it were saved in the working folder.
    const ledger = parseLedger(markdown, resolve(file.cwd, file.path ?? 'ledger.md'));
    return (
      ledger ?? file.fail('The file holds no source for its ledger. Pass it to `run` too.', ORIGIN)
    );
  } catch (error) {
    if (error instanceof InputError) file.fail(error.message, ORIGIN);
    throw error;
  }
}

/** A node that remark-rehype turns into exactly this element. */
function nodeOf(element: ElementContent): RootContent {
  if (element.type !== 'element') return { type: 'text', value: '' };
  const data = {
    hName: element.tagName,
    hProperties: element.properties,
    hChildren: element.children,
  };
  return { type: 'emphasis', children: [], data };
}

function gate(file: VFile, result: LedgerResult, onDark: ValidRemarkOptions['onDark']): void {
  for (const warning of result.ledger.warnings) file.message(warning, ORIGIN);
  if (result.exitCode === 0) return;

  const line = result.losses.find(({ passes }) => !passes)?.line;
  const reason = formatResult(result, { stream: {}, onlyFailing: true });
  const message = file.message(reason, {
    ...ORIGIN,
    ruleId: 'dark',
    place: line ? { line, column: 1 } : undefined,
  });
  message.fatal = onDark !== 'warn';
  if (onDark === 'throw') throw message;
}
