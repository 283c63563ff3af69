import Translate from '@docusaurus/Translate';
import type { ReactNode } from 'react';

/** In UTC and in digits, so that the server and every browser write the same. */
export function formatTime(iso: string): string {
  return `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`;
}

export default function Time({ at }: { at: string }): ReactNode {
  return <time dateTime={at}>{formatTime(at)}</time>;
}

export function AsOf({ at }: { at: string }): ReactNode {
  return (
    <span className="ledgerlight-as-of">
      <Translate id="ledgerlight.asOf" values={{ time: <Time at={at} /> }}>
        {'as of {time}'}
      </Translate>
    </span>
  );
}
