import { type Verdicts, VerdictsContext } from '@theme/Ledgerlight/context';
import LapseNotice from '@theme/Ledgerlight/LapseNotice';
import Problem from '@theme/Ledgerlight/Problem';
import { proseOf } from '@theme/Ledgerlight/Prose';
import Styles from '@theme/Ledgerlight/Styles';
import { useLive } from '@theme/Ledgerlight/useLive';
import type { DocumentData, SiteData } from 'docusaurus-plugin-ledgerlight';
import { Children, type ReactNode, useMemo } from 'react';

export interface Props {
  /** Given when the document holds fences. */
  own?: DocumentData;
  /** Given when it holds directives. */
  all?: SiteData;
  /** The losses that it holds blocks for, separated by spaces. */
  blocks: string;
  /** Show only this loss's prose. */
  only?: string;
  children: ReactNode;
}

/** Wraps any document with a fence or directive, and keeps its verdicts current. */
export default function Document({ own, all, blocks, only, children }: Props): ReactNode {
  const built = only && !all ? undefined : own?.ledger;
  const ledger = useLive(built, built && `${built.route}${built.id}.json`);
  const site = useLive(all?.site, all?.site && `${all.site.route}index.json`);
  const lapsed = ledger.lapse ? ledger : site;
  const expired = lapsed.lapse !== undefined;
  const error = own?.error ?? all?.error;

  const verdicts = useMemo(
    (): Verdicts => ({
      own: ledger.data,
      ledgers: site.data?.ledgers ?? [],
      archive: own?.archive,
      error,
      expired,
    }),
    [ledger.data, site.data, own, error, expired],
  );
  const problem = error ?? (only ? undefined : hiddenBlocks(own, blocks));

  return (
    <VerdictsContext.Provider value={verdicts}>
      <Styles />
      {problem && <Problem message={problem} />}
      {!only && <LapseNotice {...lapsed} />}
      {only ? Children.toArray(proseOf(only, children)) : children}
    </VerdictsContext.Provider>
  );
}

/** The gate and Docusaurus each parse the page. A block that only the gate saw must not count. */
function hiddenBlocks(own: DocumentData | undefined, blocks: string): string | undefined {
  const shown = new Set(blocks.split(' '));
  const hidden = own?.blocks?.filter((loss) => !shown.has(loss)) ?? [];
  if (hidden.length === 0) return undefined;
  return `the page does not show the block for ${hidden.join(', ')}. Delete it, or start the comment around it on a line of its own.`;
}
