import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../errors.js';
import { outlineOf } from '../ledger/outline.js';
import { displayPath } from '../ledger/read.js';
import { mayHoldFences } from '../ledger/syntax.js';
import type { ValidOptions } from '../options.js';
import { readText } from '../text.js';
import type { SiteDocument } from './documents.js';

/** The file's text, when it holds a ledger fence that is not quoted or commented out. */
export function textIfLedger(path: string): string | undefined {
  const text = existsSync(path) ? readText(path) : '';
  if (!mayHoldFences(text)) return undefined;
  const { fences, problems } = outlineOf(text);
  return fences.length + problems.length > 0 ? text : undefined;
}

export function privateLedgerPaths({ privateLedgers }: ValidOptions, siteDir: string): string[] {
  return privateLedgers.map((path) => resolve(siteDir, path));
}

/** Every ledger that the site's gate answers for. */
export function gatedLedgerPaths(
  documents: SiteDocument[],
  options: ValidOptions,
  siteDir: string,
): string[] {
  const inSite = documents
    .filter(({ visibility, original }) => visibility !== 'archived' && textIfLedger(original))
    .map(({ original }) => original);
  const outside = privateLedgerPaths(options, siteDir);

  const exposed = outside.find((path) => inSite.includes(path));
  if (exposed) {
    throw new InputError(
      `${displayPath(exposed)}: "privateLedgers" lists it, but it is a page of the site. Move it out of the site's content folders.`,
    );
  }
  if (inSite.length + outside.length === 0) {
    throw new InputError(
      'ledgerlight: no ledger was found in the docs, blog or pages. Add a page with a ledgerlight-config fence; "npx ledgerlight init" writes one.',
    );
  }
  return [...inSite, ...outside];
}
