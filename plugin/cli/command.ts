import type { Command } from 'commander';
import type { Reason } from '../judgement.js';
import type { Ledger } from '../ledger/types.js';
import type { Settings } from '../settings.js';

/** Under `docusaurus ledgerlight`, the site supplies what the command line leaves out. */
export interface Site {
  settings: Settings;
  /** The absolute path of every ledger that the site gates. */
  ledgers(): Promise<string[]>;
  privateLedgers: string[];
  /** The approved ledgers that are not among these. */
  vanished(ledgers: Ledger[], settings: Settings): Promise<Reason[]>;
}

/** Each command's file exports one of these as `define`. An action sets `process.exitCode`. */
export type DefineCommand = (command: Command, site?: Site) => void;
