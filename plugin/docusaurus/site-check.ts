import { check } from '../check.js';
import type { Reason } from '../judgement.js';
import { readLedgers } from '../ledger/read.js';
import type { Ledger } from '../ledger/types.js';
import { git } from '../repo/git.js';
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

export async function checkSite(
  ledgerPaths: string[],
  settings: Settings,
  siteDir: string,
): Promise<SiteCheck> {
  const ledgers = readLedgers(ledgerPaths);
  const results = await check(ledgers, settings);
  const vanished = await vanishedFromSite(ledgers, settings, siteDir);
  const passes = vanished.length === 0 && results.every(({ exitCode }) => exitCode === 0);
  return { results, vanished, passes };
}

/** Also looks in the site's own repo, which may have lost its only ledger. */
export async function vanishedFromSite(
  ledgers: Ledger[],
  settings: Settings,
  siteDir: string,
): Promise<Reason[]> {
  const topLevel = await git(siteDir, ['rev-parse', '--show-toplevel']);
  const repos = [...ledgers.map(({ repo }) => repo), siteDir, topLevel?.trim() ?? siteDir];
  return vanishedLedgers(repos, ledgers, settings);
}
