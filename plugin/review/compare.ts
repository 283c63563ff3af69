import type { Ledger } from '../ledger/types.js';
import type { Repo } from '../repo/repo.js';
import type { Settings } from '../settings.js';
import type { LedgerReview } from './types.js';

/** Nothing for a ledger that has no approval and needs none. */
export async function compareWithApproval(
  _ledger: Ledger,
  _repo: Repo,
  _settings: Settings,
): Promise<LedgerReview | undefined> {
  return undefined;
}
