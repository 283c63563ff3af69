import Translate from '@docusaurus/Translate';
import Time from '@theme/Ledgerlight/Time';
import type { Live } from '@theme/Ledgerlight/useLive';
import type { Dated } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

/** Says why the lit lamps have dimmed. */
export default function LapseNotice({ data, lapse }: Live<Dated | undefined>): ReactNode {
  if (!data || !lapse) return null;
  const values = { time: <Time at={data.judgedAt} /> };
  return (
    <p className="ledgerlight-notice" role="status" data-state="accepted">
      {lapse === 'expired' ? (
        <Translate id="ledgerlight.lapse.expired" values={values}>
          {
            'These verdicts have expired. The site was last built on {time}, so nothing here shows that a loss is guarded today.'
          }
        </Translate>
      ) : (
        <Translate id="ledgerlight.lapse.withdrawn" values={values}>
          {
            'The site no longer publishes these verdicts. They are from {time}, and show nothing about today.'
          }
        </Translate>
      )}
    </p>
  );
}
