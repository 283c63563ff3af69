import { statSync } from 'node:fs';
import { relative, resolve, sep } from 'node:path';
import { InputError } from '../errors.js';
import { inMegabytes, LIMITS } from '../limits.js';
import { readText } from '../text.js';
import { type Block, readBlock } from './block.js';
import { readConfig } from './config.js';
import { Fields } from './fields.js';
import { readLossList } from './loss-list.js';
import { type Fence, outlineOf } from './outline.js';
import { malformedLedger, type Problem } from './problems.js';
import { mayHoldFences } from './syntax.js';
import type { Ledger, Loss } from './types.js';

/** How messages name a file: from the working folder, so that a terminal can link to it. */
export function displayPath(path: string): string {
  return relative(process.cwd(), path).replaceAll(sep, '/');
}

/** Reads every ledger before it throws, so that one run shows all their errors. */
export function readLedgers(paths: readonly string[]): Ledger[] {
  const errors: string[] = [];
  const byId = new Map<string, Ledger>();
  for (const path of new Set(paths.map((path) => resolve(path)))) {
    try {
      const ledger = readLedger(path);
      // Ids become file names, which some systems compare without case.
      const twin = byId.get(ledger.id.toLowerCase());
      if (twin) {
        const message = `its id "${ledger.id}" is also that of ${displayPath(twin.path)}. Set another "id" in its config block.`;
        throw refusal(path, message);
      }
      byId.set(ledger.id.toLowerCase(), ledger);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      errors.push(error.message);
    }
  }
  if (errors.length > 0) throw new InputError(errors.join('\n'));
  return [...byId.values()];
}

export function readLedger(path: string): Ledger {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw refusal(path, stats ? 'not a file.' : 'no such file.');
  refuseIfOversized(path, stats.size);
  const ledger = parseLedger(readText(path), path);
  if (!ledger) throw refusal(path, 'not a ledger: it holds no ledgerlight-config fence.');
  return ledger;
}

/** Nothing for a document that holds none of our fences. */
export function parseLedger(markdown: string, path: string): Ledger | undefined {
  if (!mayHoldFences(markdown)) return undefined;
  refuseIfOversized(path, markdown.length);
  const { fences, passages, problems } = outlineOf(markdown);
  if (fences.length === 0 && problems.length === 0) return undefined;
  if (fences.length === 0) throw malformedLedger(displayPath(path), problems);

  const config = readConfig(path, fences, problems);
  const entries = readLossList(passages, problems);
  const blocks = readBlocks(fences, problems);
  if (!config || problems.length > 0) throw malformedLedger(displayPath(path), problems);

  const listed = entries.map(
    (entry): Loss => ({ claims: [], breaks: [], ...entry, ...blocks.get(entry.id) }),
  );
  const listedIds = new Set(entries.map(({ id }) => id));
  const unlisted = [...blocks.values()].filter(({ id }) => !listedIds.has(id));
  return {
    path,
    ...config,
    losses: [...listed, ...unlisted.map((block) => ({ ...block, title: '' }))],
    notes: unlisted.map(
      ({ id, line }) => `${id} has a block (line ${line}) but is not in the loss list.`,
    ),
    warnings: fences.some(({ tag }) => /^lantern/i.test(tag))
      ? [
          'The "lantern" fence tags are earlier names. Rename them to "ledgerlight" and "ledgerlight-config".',
        ]
      : [],
  };
}

export function readBlocks(fences: Fence[], problems: Problem[]): Map<string, Block> {
  const blocks = new Map<string, Block>();
  for (const fence of fences.filter(({ kind }) => kind === 'loss')) {
    const fields = Fields.of(fence, problems);
    const block = fields && readBlock(fields);
    if (!block?.id) continue;
    const first = blocks.get(block.id);
    if (first) {
      const message = `a second block for ${block.id}; the first is on line ${first.line}. Merge them.`;
      problems.push({ line: fence.line, message });
    } else {
      blocks.set(block.id, block);
    }
  }
  return blocks;
}

function refuseIfOversized(path: string, size: number): void {
  if (size <= LIMITS.ledgerBytes) return;
  throw refusal(
    path,
    `past the limit of ${inMegabytes(LIMITS.ledgerBytes)} for a ledger. Split it.`,
  );
}

function refusal(path: string, message: string): InputError {
  return malformedLedger(displayPath(path), [{ message }]);
}
