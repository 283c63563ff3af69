import { formatDuration } from '../duration.js';
import type { Evidence, Origin } from '../evidence/model.js';
import type { Judgement } from '../judgement.js';
import type { Moment } from '../reports/types.js';
import type { Settings } from '../settings.js';

/** A piece of evidence, and what it is evidence about. */
export interface Subject {
  /** `the "unit" report`. */
  label: string;
  project: string;
  origin: Origin;
  /** The cited files that it must not predate. */
  files: string[];
  /** What its age is counted from. */
  datedAt?: Moment;
  /** It says how things stood at a time, so being about this commit does not keep it true. */
  alwaysAges?: boolean;
}

/** No clock is this far out, so the time is wrong, and would hide every later change. */
const IMPOSSIBLY_AHEAD = 24 * 3_600_000;
const RUN_AGAIN = 'Run it again on the current code, and supply the new evidence.';

/** STALE, or nothing when the evidence is current. */
export function staleness(
  { label, project, origin, files, datedAt, alwaysAges }: Subject,
  { commitsBeingBuilt: built, changedAt }: Evidence,
  settings: Settings,
  now: number,
): Judgement | undefined {
  if (!settings.freshness) return undefined;
  const { commits, startedAt } = origin;

  const other = commits.find((named) => !built.some((commit) => commit.startsWith(named)));
  if (other && built[0]) {
    return stale(`${label} is for commit ${other.slice(0, 7)}, not ${built[0].slice(0, 7)}`);
  }

  const latestStart = startedAt ? startedAt.at + startedAt.slack : Infinity;
  const changed = files.find((file) => (changedAt.get(file) ?? 0) > latestStart);
  if (changed) return stale(`${changed} changed after the run behind ${label} began`);

  const isTied = commits.length > 0 && other === undefined;
  if (isTied && !alwaysAges) return undefined;
  if (!datedAt) return stale(`${label} does not say when it was made`);
  if (datedAt.at - now > IMPOSSIBLY_AHEAD) {
    return stale(`${label} is dated in the future`, `Check that machine's clock. ${RUN_AGAIN}`);
  }
  const maxAge = settings.projects.get(project)?.maxAge ?? settings.maxAge;
  if (now - datedAt.at - datedAt.slack <= maxAge) return undefined;
  return stale(
    `${label} is ${formatDuration(now - datedAt.at)} old, past the limit of ${formatDuration(maxAge)}`,
    'Run it again, or raise "--max-age" or the "maxAge" option.',
  );
}

function stale(detail: string, remedy = RUN_AGAIN): Judgement {
  return { verdict: 'STALE', detail, remedy };
}
