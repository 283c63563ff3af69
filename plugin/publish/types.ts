import type { ProjectSummary } from '../evidence/types.js';
import type { Cause, LossVerdict } from '../judgement.js';
import type { ClaimResult, LossResult, Tally } from '../verdict/types.js';

/** When a verdict was reached, and how long it may be believed. */
export interface Dated {
  /** ISO time. */
  judgedAt: string;
  /** ISO time after which lit lamps dim; null for never. */
  expiresAt: string | null;
}

export interface PublishedClaim extends ClaimResult {
  /** The cited file on the web, at the judged commit. */
  href?: string;
  /** How many cases `cases` leaves out, when it leaves out any. */
  casesLeftOut?: number;
}

/** How a verdict is drawn. Each has its own shape and word, so colour is never the only sign. */
export type Lamp = 'lit' | 'dark' | 'accepted' | 'unclaimed';

export interface PublishedLoss extends Omit<LossResult, 'claims'> {
  lamp: Lamp;
  claims: PublishedClaim[];
  /** Its place when losses are sorted worst first. Those of unlisted ledgers come last. */
  rank: number;
  /** Its own page, from the site's origin. */
  page?: string;
  /** ISO time since which it has had this verdict. Only when an earlier history was read. */
  since?: string;
}

/** What a ledger's page, and each of its losses' pages, say about the ledger. */
export interface LedgerHeading extends Dated {
  id: string;
  title: string;
  /** The ledger's own page, from the site's origin. */
  page?: string;
  /** The folder of the generated pages, from the site's origin: `/docs-site/losses/`. */
  route?: string;
  commit?: string;
  /** False when the evidence was not checked for age. */
  freshness: boolean;
  unlisted: boolean;
}

/** To stay small, its claims keep only their first few cases that did not pass. */
export interface PublishedLedger extends LedgerHeading {
  /** In list order. */
  losses: PublishedLoss[];
  projects: ProjectSummary[];
  summary: Tally;
}

/** One loss in full. Past a few hundred cases, those that passed are left out first. */
export interface LossDetail extends Dated, PublishedLoss {
  ledger: LedgerHeading;
  /** Oldest first. Empty for an unlisted ledger. */
  history: Change[];
  previous?: Neighbour;
  next?: Neighbour;
}

export type Neighbour = Pick<PublishedLoss, 'loss' | 'title' | 'page'>;

/** A loss's first verdict, or a later change of it. */
export interface Change {
  /** ISO time. */
  at: string;
  verdict: LossVerdict;
  cause?: Cause;
  commit?: string;
}

export interface PublishedSite extends Dated {
  title: string;
  route: string;
  /** Unlisted ledgers are left out, here and in every count. */
  ledgers: PublishedLedger[];
  summary: Tally;
  hasPrivateLedgers: boolean;
  /** The counts after each change, oldest first. */
  trend: TrendPoint[];
}

export interface TrendPoint extends Tally {
  /** ISO time. */
  at: string;
}

/** The fields that every JSON file adds, so that it can be read as a light. */
export interface Light {
  name: string;
  light: 'lit' | 'dark';
  bit: 0 | 1;
  source: string;
  detail: string | null;
  /** ISO time. */
  reportedAt: string;
  stale: boolean;
}

/** Lights packed eight to a byte: dark is 1, and the first light is the top bit. */
export interface PackedLights {
  bytes: number[];
  /** Padding looks lit, so the count travels with the bytes. */
  count: number;
}
