import LossLamp from '@theme/Ledgerlight/LossLamp';
import LossRow from '@theme/Ledgerlight/LossRow';
import LossTable from '@theme/Ledgerlight/LossTable';
import Panel from '@theme/Ledgerlight/Panel';
import type { Subject } from '@theme/Ledgerlight/resolveEmbed';
import { keyOf } from '@theme/Ledgerlight/rows';
import Summary from '@theme/Ledgerlight/Summary';
import { AsOf } from '@theme/Ledgerlight/Time';
import type { ReactNode } from 'react';

/**
 * The markup of any embed. It and all that it imports use no hooks, because the remark plugin
 * also runs them without React.
 */
export default function View(props: Subject & { expired: boolean }): ReactNode {
  const { expired } = props;
  switch (props.kind) {
    case 'panel':
      return <Panel {...props} />;
    case 'lamp':
    case 'entry':
      return <LossLamp {...props} isEntry={props.kind === 'entry'} />;
    case 'summary':
      return <Summary {...props} />;
    case 'table':
      return (
        <LossTable caption={<AsOf at={props.ledger.judgedAt} />}>
          {props.rows.map((row) => (
            <LossRow key={keyOf(row)} {...row} expired={expired} showsLedger={props.showsLedger} />
          ))}
        </LossTable>
      );
  }
}
