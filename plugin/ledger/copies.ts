import { isDeepStrictEqual } from 'node:util';
import { readId } from './config.js';
import { Fields } from './fields.js';
import { readLossList } from './loss-list.js';
import { outlineOf } from './outline.js';
import { malformedLedger, type Problem } from './problems.js';
import { displayPath, readBlocks } from './read.js';
import type { Ledger, Loss } from './types.js';

/** The id of the ledger that an archived copy was made from, read as if it were at `originalPath`. */
export function idOfArchivedCopy(markdown: string, originalPath: string): string | undefined {
  const config = outlineOf(markdown).fences.find(({ kind }) => kind === 'config');
  const fields = config && Fields.of(config, []);
  return fields && readId(originalPath, fields);
}

/** A translation's titles by loss. It shows the original's verdicts, so it must claim the same. */
export function readTranslation(
  markdown: string,
  path: string,
  original: Ledger | undefined,
): Map<string, string> {
  const { fences, passages, problems } = outlineOf(markdown);
  const blocks = readBlocks(fences, problems);
  const originals = new Map(original?.losses.map((loss) => [loss.id, loss]));

  for (const id of new Set([...originals.keys(), ...blocks.keys()])) {
    if (isDeepStrictEqual(claimsOf(blocks.get(id)), claimsOf(originals.get(id)))) continue;
    const source = original
      ? displayPath(original.path)
      : 'the default locale, which has no such ledger';
    const message = `this translation's claims for ${id} differ from those of ${source}. Copy the block unchanged.`;
    problems.push({ line: blocks.get(id)?.line, message });
  }
  if (problems.length > 0) throw malformedLedger(displayPath(path), problems);

  // Without a list that we can find, its losses keep their original titles.
  const ignored: Problem[] = [];
  return new Map(readLossList(passages, ignored).map(({ id, title }) => [id, title]));
}

function claimsOf(loss: Pick<Loss, 'claims'> | undefined): object[] {
  return loss?.claims.map((claim) => ({ ...claim, line: 0 })) ?? [];
}
