import type { Scope } from '@theme/Ledgerlight/resolveEmbed';
import type { DocumentData } from 'docusaurus-plugin-ledgerlight';
import { createContext } from 'react';

export interface Verdicts extends Scope, Pick<DocumentData, 'archive' | 'error'> {
  expired: boolean;
}

/** What a `Document` knows, for the embeds inside it. */
export const VerdictsContext = createContext<Verdicts>({ ledgers: [], expired: false });
