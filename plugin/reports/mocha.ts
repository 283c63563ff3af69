import * as v from 'valibot';
import { byPath, excerpt, Groups, MOCHA_HOOK, showsFailure } from './cases.js';
import { optionalNumber, optionalText, shaped } from './json.js';
import { momentOf } from './moment.js';
import type { Case, Failure, JsonFormat, Status } from './types.js';

const FORMAT = 'Mocha JSON';

const Entry = v.object({
  title: v.string(),
  fullTitle: optionalText,
  file: optionalText,
  duration: optionalNumber,
  currentRetry: optionalNumber,
  // Whatever was thrown, which need not be an Error.
  err: v.fallback(v.nullish(v.object({ message: optionalText })), null),
});

const Run = v.object({
  stats: v.object({ start: optionalText, failures: optionalNumber }),
  passes: v.array(Entry),
  pending: v.array(Entry),
  failures: v.array(Entry),
});

/** `tests` is not read: it lacks failed hooks, and does not tell pending from passed. */
export const readMocha: JsonFormat = (json) => {
  if (!('stats' in json && ('passes' in json || 'failures' in json))) return undefined;
  const run = shaped(Run, json, FORMAT);
  const groups = new Groups();
  const add = (entry: v.InferOutput<typeof Entry>, status: Status): void => {
    groups.of(byPath(entry.file)).cases.push(caseOf(entry, status));
  };

  for (const entry of run.passes) {
    // `--dry-run` passes everything, and times nothing.
    add(entry, entry.duration == null ? 'skipped' : entry.currentRetry ? 'flaky' : 'passed');
  }
  for (const entry of run.pending) add(entry, 'skipped');
  let failure: Failure | undefined;
  for (const entry of run.failures) {
    const message = excerpt(entry.err?.message);
    if (!entry.file) failure ??= { message };
    else if (MOCHA_HOOK.test(entry.title)) groups.of(byPath(entry.file)).failure ??= { message };
    else add(entry, 'failed');
  }
  if (run.stats.failures && !showsFailure({ groups: groups.all() })) failure ??= {};

  return {
    kind: 'tests',
    format: FORMAT,
    groups: groups.all(),
    startedAt: momentOf(run.stats.start),
    failure,
    fileRemedy: 'Upgrade Mocha: its current JSON reporter names the file of each case.',
  };
};

function caseOf(entry: v.InferOutput<typeof Entry>, status: Status): Case {
  const { title, fullTitle } = entry;
  const suite = fullTitle?.slice(0, fullTitle.length - title.length).trim();
  return {
    title,
    suites: suite ? [suite] : [],
    status,
    durationMs: entry.duration ?? undefined,
    message: excerpt(entry.err?.message),
  };
}
