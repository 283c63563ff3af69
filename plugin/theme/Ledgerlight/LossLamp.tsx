import { translate } from '@docusaurus/Translate';
import Lamp, { stateOf, wordFor } from '@theme/Ledgerlight/Lamp';
import type { Props as PanelProps } from '@theme/Ledgerlight/Panel';
import { formatTime } from '@theme/Ledgerlight/Time';
import type { ReactNode } from 'react';

export interface Props extends PanelProps {
  /** In the loss list, where the entry itself gives the id. */
  isEntry: boolean;
}

/** A loss's verdict within a line of text. */
export default function LossLamp({ ledger, loss, expired, isEntry }: Props): ReactNode {
  const state = stateOf(loss.lamp, expired);
  const title = translate(
    { id: 'ledgerlight.lamp.title', message: '{loss} {title} (as of {time})' },
    { loss: loss.loss, title: loss.title, time: formatTime(ledger.judgedAt) },
  );
  // A plain link: the router's would prefetch the page of every loss in a long list.
  return (
    <a
      className={isEntry ? 'ledgerlight-entry' : 'ledgerlight-chip'}
      href={loss.page}
      title={title}
      data-state={state}
    >
      <Lamp state={state}>{isEntry ? wordFor(state) : `${loss.loss} ${wordFor(state)}`}</Lamp>
    </a>
  );
}
