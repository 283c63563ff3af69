import { check } from '../check.js';
import type { Reason } from '../judgement.js';
import { readLedgers } from '../ledger/read.js';
import { vanishedLedgers } from '../review/vanished.js';
import type { Settings } from '../settings.js';
import type { LedgerResult } from '../verdict/types.js';

/** The verdicts on all of a site's ledgers, the same for every locale. */
export interface SiteCheck {
  results: LedgerResult[];
  /** Approved ledgers that are gone. */
  vanished: Reason[];
  passes: boolean;
}

export async function checkSite(ledgerPaths: string[], settings: Settings): Promise<SiteCheck> {
  const ledgers = readLedgers(ledgerPaths);
  const results = await check(ledgers, settings);
  const repos = ledgers.map(({ repo }) => repo);
  const vanished = await vanishedLedgers(repos, ledgers, settings);
  const passes = vanished.length === 0 && results.every(({ exitCode }) => exitCode === 0);
  return { results, vanished, passes };
}
