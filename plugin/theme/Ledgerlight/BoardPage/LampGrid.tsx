import { stateOf } from '@theme/Ledgerlight/Lamp';
import { keyOf, type Row } from '@theme/Ledgerlight/rows';
import { standingInWords } from '@theme/Ledgerlight/Standing';
import { memo, type ReactNode } from 'react';

export interface Props {
  rows: Row[];
  /** The rows that the filters let through; the others fade. */
  shown: Row[];
  expired: boolean;
}

/** Every loss as one lamp. It repeats the table, so keyboards and screen readers pass it by. */
export default memo(function LampGrid({ rows, shown, expired }: Props): ReactNode {
  const isShown = new Set(shown);
  return (
    <div
      className="ledgerlight-grid"
      aria-hidden="true"
      data-dense={rows.length > 200 || undefined}
    >
      {rows.map((row) => {
        const { loss, title, lamp, page } = row.loss;
        return (
          // biome-ignore lint/a11y/useAnchorContent: the stylesheet draws the lamp
          <a
            key={keyOf(row)}
            className="ledgerlight-lamp"
            href={page}
            tabIndex={-1}
            title={`${standingInWords(row.loss, expired)}: ${loss} ${title}`}
            data-state={stateOf(lamp, expired)}
            data-faded={!isShown.has(row) || undefined}
          />
        );
      })}
    </div>
  );
});
