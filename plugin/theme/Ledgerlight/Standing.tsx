import Translate, { translate } from '@docusaurus/Translate';
import Lamp, { stateOf, wordFor } from '@theme/Ledgerlight/Lamp';
import type { PublishedLoss } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

export interface Props {
  loss: PublishedLoss;
  expired: boolean;
  showsId?: boolean;
}

/** An accepted loss is no better guarded, so it is still called dark or unclaimed. */
function verdictWord({ lamp, verdict }: PublishedLoss, expired: boolean): string {
  if (lamp !== 'accepted') return wordFor(stateOf(lamp, expired));
  return wordFor(verdict === 'UNCLAIMED' ? 'unclaimed' : 'dark');
}

/** The same as plain text. */
export function standingInWords(loss: PublishedLoss, expired = false): string {
  const word = verdictWord(loss, expired);
  if (loss.lamp !== 'accepted') return word;
  return translate({ id: 'ledgerlight.standing.words', message: '{word}, accepted' }, { word });
}

/** A loss's lamp, with its verdict in a word. */
export default function Standing({ loss, expired, showsId }: Props): ReactNode {
  const word = verdictWord(loss, expired);
  return (
    <Lamp state={stateOf(loss.lamp, expired)}>
      {showsId ? `${loss.loss} ${word}` : word}
      {loss.lamp === 'accepted' && (
        <small>
          {' '}
          <Translate id="ledgerlight.standing.accepted">accepted</Translate>
        </small>
      )}
    </Lamp>
  );
}
