import type { LossDetail, PublishedLedger, PublishedSite } from '../publish/types.js';

/**
 * What a fence, loss-list entry or directive asks to have shown. It holds no verdict: the bundler
 * caches compiled pages, and would keep showing one after the reports had changed.
 */
export interface Embed {
  /** A `block` is the panel in place of a loss's own fence; an `entry`, its lamp in the list. */
  kind: 'block' | 'entry' | 'panel' | 'lamp' | 'summary' | 'table';
  loss?: string;
  ledger?: string;
  verdict?: string;
  line?: number;
}

/** The data file of a document that holds fences. */
export interface DocumentData {
  ledger?: PublishedLedger;
  /** The losses that the gate found blocks for. The page must show the same ones. */
  blocks?: string[];
  /** In place of `ledger` for an archived copy: where today's verdicts are. */
  archive?: { page?: string; lossPages: Record<string, string | undefined> };
  error?: string;
}

/** The data file behind directives and the board. */
export interface SiteData {
  site?: PublishedSite;
  error?: string;
}

/** The data file of a loss's own page. */
export interface LossData {
  detail?: LossDetail;
  error?: string;
}
