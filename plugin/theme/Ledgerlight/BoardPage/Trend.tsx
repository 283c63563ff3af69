import Translate, { translate } from '@docusaurus/Translate';
import Lamp from '@theme/Ledgerlight/Lamp';
import Time from '@theme/Ledgerlight/Time';
import type { PublishedSite, TrendPoint } from 'docusaurus-plugin-ledgerlight';
import type { ReactNode } from 'react';

const WIDTH = 1000;
const HEIGHT = 100;
// The newest change may be this very deploy, and would otherwise have no width.
const PRESENT_WIDTH = 40;

/** Each layer is drawn over the one before, so together they stack. */
const LAYERS = [
  ['unclaimed', ({ total }: TrendPoint): number => total],
  ['dark', ({ lit, dark }: TrendPoint): number => lit + dark],
  ['lit', ({ lit }: TrendPoint): number => lit],
] as const;

export default function Trend({
  site: { trend, judgedAt, summary },
}: {
  site: PublishedSite;
}): ReactNode {
  const [first] = trend;
  if (!first || first.at >= judgedAt) return null;

  const start = Date.parse(first.at);
  const span = Date.parse(judgedAt) - start;
  const tallest = trend.reduce((most, { total }) => Math.max(most, total), 1);
  const outline = (heightOf: (point: TrendPoint) => number): string => {
    const steps = trend.map((point) => {
      const x = ((Date.parse(point.at) - start) / span) * (WIDTH - PRESENT_WIDTH);
      return `H${x.toFixed(1)}V${(HEIGHT * (1 - heightOf(point) / tallest)).toFixed(1)}`;
    });
    return `M0 ${HEIGHT}${steps.join('')}H${WIDTH}V${HEIGHT}Z`;
  };
  const label = translate(
    {
      id: 'ledgerlight.trend.label',
      message: 'Lit losses went from {litThen} of {totalThen} to {lit} of {total}.',
    },
    { litThen: first.lit, totalThen: first.total, lit: summary.lit, total: summary.total },
  );

  return (
    <section>
      <h2>
        <Translate id="ledgerlight.trend.title">Trend</Translate>
      </h2>
      <div className="ledgerlight-card ledgerlight-trend">
        <p>
          {label} <Lamp state="lit" /> <Lamp state="dark" /> <Lamp state="unclaimed" />
        </p>
        <svg
          viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
          preserveAspectRatio="none"
          role="img"
          aria-label={label}
        >
          {LAYERS.map(([state, heightOf]) => (
            <path key={state} d={outline(heightOf)} data-state={state} />
          ))}
        </svg>
        <p className="ledgerlight-muted">
          <Time at={first.at} /> <Time at={judgedAt} />
        </p>
      </div>
    </section>
  );
}
