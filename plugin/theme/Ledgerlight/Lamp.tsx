import { translate } from '@docusaurus/Translate';
import type { Lamp as PublishedLamp } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

export type LampState = PublishedLamp | 'expired';

/** Only a lit lamp dims: an old dark verdict is still a fair warning. */
export function stateOf(lamp: PublishedLamp, expired: boolean): LampState {
  return expired && lamp === 'lit' ? 'expired' : lamp;
}

export function wordFor(state: LampState): string {
  switch (state) {
    case 'lit':
      return translate({ id: 'ledgerlight.lamp.lit', message: 'Lit' });
    case 'dark':
      return translate({ id: 'ledgerlight.lamp.dark', message: 'Dark' });
    case 'accepted':
      return translate({ id: 'ledgerlight.lamp.accepted', message: 'Accepted' });
    case 'unclaimed':
      return translate({ id: 'ledgerlight.lamp.unclaimed', message: 'Unclaimed' });
    case 'expired':
      return translate({ id: 'ledgerlight.lamp.expired', message: 'Expired' });
  }
}

/** A shape and a word, so that no state rests on colour alone. */
export default function Lamp({
  state,
  children,
}: {
  state: LampState;
  children?: ReactNode;
}): ReactNode {
  return (
    <span className="ledgerlight-lamp" data-state={state}>
      {children ?? wordFor(state)}
    </span>
  );
}
