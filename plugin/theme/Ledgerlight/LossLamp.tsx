import { translate } from '@docusaurus/Translate';
import { stateOf } from '@theme/Ledgerlight/Lamp';
import type { Props as PanelProps } from '@theme/Ledgerlight/Panel';
import Standing from '@theme/Ledgerlight/Standing';
import { formatTime } from '@theme/Ledgerlight/Time';
import type { ReactNode } from 'react';

export interface Props extends PanelProps {
  /** In the loss list, where the entry itself gives the id. */
  isEntry: boolean;
}

/** A loss's verdict within a line of text. */
export default function LossLamp({ ledger, loss, expired, isEntry }: Props): ReactNode {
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
      data-state={stateOf(loss.lamp, expired)}
    >
      <Standing loss={loss} expired={expired} showsId={!isEntry} />
    </a>
  );
}
