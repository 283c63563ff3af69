import type { Sighting } from '../evidence/model.js';
import type { EvidenceJudgement } from '../evidence/types.js';
import type { Judgement } from '../judgement.js';
import type { Status } from '../reports/types.js';
import { plural } from '../words.js';
import type { Selection } from './cited-cases.js';

/** Worst first: how one case and several are said to be in this state, and what to do about it. */
const FAILINGS: [Status, string, string, string][] = [
  ['failed', 'failed', 'failed', 'Fix the code or the test, and run it again.'],
  [
    'unknown',
    'has an unknown status',
    'have an unknown status',
    'See what the runner says about it: only a plain pass counts.',
  ],
  [
    'flaky',
    'passed only on a retry',
    'passed only on a retry',
    'Make it pass on the first attempt.',
  ],
  [
    'expected-failure',
    'is expected to fail',
    'are expected to fail',
    'Fix what it describes and remove the mark: an expected failure guards nothing.',
  ],
];

export function passIn({ cases }: Selection, label: string): Judgement {
  return { verdict: 'LIT', detail: `${share(cases.length, cases.length)} passed in ${label}` };
}

export function failureIn(
  { cases }: Selection,
  label: string,
  sightings: Sighting[],
): EvidenceJudgement | undefined {
  const around = sightings.find(({ failure }) => failure)?.failure;
  if (around) {
    return {
      verdict: 'FAILED',
      detail: `the file failed outside its cases in ${label}`,
      remedy: 'Fix the error in its imports, hooks or set-up, and run it again.',
      message: around.message,
    };
  }
  for (const [status, one, many, remedy] of FAILINGS) {
    const { length } = cases.filter((test) => test.status === status);
    if (length === 0) continue;
    const detail = `${share(length, cases.length)} ${length === 1 ? one : many} in ${label}`;
    return { verdict: 'FAILED', detail, remedy };
  }
  if (cases.length === 0) return undefined;
  const ofRun = sightings.find(({ run }) => run.failure)?.run.failure;
  return (
    ofRun && {
      verdict: 'FAILED',
      detail: `the run behind ${label} failed outside its cases`,
      remedy:
        "Find the error in the run's output, such as an unhandled rejection or a failed teardown.",
      message: ofRun.message,
    }
  );
}

export function skipsIn(
  selection: Selection,
  label: string,
  sightings: Sighting[],
): Judgement | undefined {
  const { cases, missing, unlisted, mayBeFiltered, isNarrowed } = selection;
  const listed = cases.filter(({ status }) => status === 'skipped').length;
  // The source may show the very cases that the report only counts.
  const absent = Math.max(missing.length, listed > 0 ? 0 : unlisted);
  const total = cases.length + absent;

  if (listed > 0) {
    const count = listed + absent;
    return skipped(
      `${share(count, total)} ${count === 1 ? 'was' : 'were'} skipped in ${label}`,
      'Run them: remove the skip, "only" or filter, or supply what they need, such as a database.',
    );
  }
  if (absent > 0) {
    const title = missing[0]?.titleParts.join('…');
    return skipped(
      `${share(absent, total)} did not run in ${label}${title ? `, such as "${title}"` : ''}`,
      'Run the whole file: look for an "only", a name filter, or a condition around the case.',
    );
  }
  const shards = sightings.find(({ run }) => run.missingShards)?.run.missingShards;
  if (shards) {
    return skipped(
      `${label} lacks ${shards.missing} of ${plural(shards.total, 'shard')}, which may hold more cases`,
      'Supply the report of every shard.',
    );
  }
  const isFiltered = mayBeFiltered && sightings.every(({ run }) => run.filtered);
  if (!isFiltered && !isNarrowed) return undefined;
  return skipped(
    `${isFiltered ? 'a filter' : 'an "only"'} may have left cases out of ${label}`,
    'Run the whole file, or cite one case with "case".',
  );
}

function skipped(detail: string, remedy: string): Judgement {
  return { verdict: 'SKIPPED', detail, remedy };
}

function share(count: number, total: number): string {
  return `${count} of ${plural(total, 'case')}`;
}
