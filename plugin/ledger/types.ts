import type { Cause } from '../judgement.js';

export interface Ledger {
  /** The absolute path of the Markdown file. */
  path: string;
  /** Names the ledger in URLs and records. */
  id: string;
  /** The absolute path that every claim's path is relative to. */
  repo: string;
  /** In list order, then the blocks for unlisted losses. */
  losses: Loss[];
  notes: string[];
  warnings: string[];
}

export interface Loss {
  /** Always in the form `L8`. */
  id: string;
  /** Plain text. */
  title: string;
  /** The line of its block or, without one, of its list entry. Lines count from 1. */
  line: number;
  claims: Claim[];
  breaks: Break[];
  accepted?: Acceptance;
}

/** Paths in claims and breaks are normalised: forward slashes, no `./`. */
export type Claim = TestClaim | FileClaim | SymbolClaim | CommitClaim | LightClaim;

export interface TestClaim {
  kind: 'test';
  test: string;
  project: string;
  case?: string;
  on?: string[];
  line: number;
}

export interface FileClaim {
  kind: 'file';
  file: string;
  line: number;
}

export interface SymbolClaim {
  kind: 'symbol';
  symbol: string;
  file: string;
  line: number;
}

export interface CommitClaim {
  kind: 'commit';
  commit: string;
  line: number;
}

export interface LightClaim {
  kind: 'light';
  light: string;
  project: string;
  line: number;
}

export interface Break {
  name: string;
  file: string;
  replace: string;
  with: string;
  expect?: string;
  line: number;
}

export interface Acceptance {
  /** The last UTC day that it holds, as `YYYY-MM-DD`. */
  until: string;
  reason: string;
  /** Every cause that it waives, the default ones included. */
  verdicts: Cause[];
}
