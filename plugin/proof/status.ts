import { plural } from '../words.js';
import type { DefectHistory, DefectProof, Digests, ProofRecord } from './types.js';

const DAY = 24 * 60 * 60 * 1000;
const STALE_AFTER_DAYS = 30;
const DUE_AFTER_DAYS = 14;

export type Standing = Pick<
  DefectProof,
  'status' | 'detail' | 'caughtBy' | 'recordedAt' | 'commit'
>;

/** What a defect's records say of it at the time `now`. */
export function standingOf(history: DefectHistory | undefined, now: number): Standing {
  const record = history && decidingRecord(history.records, now);
  if (!record) {
    const attempt = history && newest(history.records);
    const detail = attempt
      ? `the last attempt was inconclusive: ${attempt.detail}`
      : 'it has never been planted';
    return { status: 'UNPROVEN', detail };
  }

  const { caughtBy, recordedAt, commit } = record;
  const day = new Date(recordedAt).toISOString().slice(0, 10);
  if (record.outcome === 'missed') {
    return { status: 'BROKEN', detail: `no guard caught it on ${day}`, recordedAt, commit };
  }
  const doubt = changeSince(record, history.current) ?? doubtAboutAge(record, now);
  return {
    status: doubt ? 'STALE' : 'PROVEN',
    detail: doubt ? `it was caught on ${day}, but ${doubt}` : `it was caught on ${day}`,
    caughtBy,
    recordedAt,
    commit,
  };
}

/** Replayed after a fortnight, a proof has a second chance before it goes stale. */
export function isDue(history: DefectHistory | undefined, now: number): boolean {
  const { status, recordedAt = '' } = standingOf(history, now);
  return status !== 'PROVEN' || ageInDays(recordedAt, now) > DUE_AFTER_DAYS;
}

/** The newest that settled anything. A catch from a wrong clock must not bury later records. */
export function decidingRecord(records: ProofRecord[], now: number): ProofRecord | undefined {
  const settled = records.filter(({ outcome }) => outcome !== 'inconclusive');
  const credible = settled.filter((record) => record.outcome === 'missed' || !isAhead(record, now));
  return newest(credible) ?? newest(settled);
}

/** A miss wins a tie. */
function newest(records: ProofRecord[]): ProofRecord | undefined {
  const rank = ({ recordedAt, outcome }: ProofRecord): number =>
    Date.parse(recordedAt) + (outcome === 'missed' ? 0.5 : 0);
  return records.reduce<ProofRecord | undefined>(
    (best, next) => (best && rank(best) >= rank(next) ? best : next),
    undefined,
  );
}

function changeSince({ digests, file }: ProofRecord, current: Digests): string | undefined {
  if (digests.break !== current.break) return 'the break has changed since';
  if (digests.claims !== current.claims) return 'the claims have changed since';
  const changed =
    digests.file === current.file
      ? Object.keys(current.tests).find((test) => digests.tests[test] !== current.tests[test])
      : (file ?? 'its file');
  return changed && `${changed} has changed since`;
}

function doubtAboutAge(record: ProofRecord, now: number): string | undefined {
  if (isAhead(record, now)) return 'that is in the future';
  const age = ageInDays(record.recordedAt, now);
  return age > STALE_AFTER_DAYS ? `that was ${plural(age, 'day')} ago` : undefined;
}

/** Two machines' clocks may differ a little. */
function isAhead({ recordedAt }: ProofRecord, now: number): boolean {
  return Date.parse(recordedAt) > now + DAY / 24;
}

/** In UTC days, like an acceptance. */
function ageInDays(time: string, now: number): number {
  return Math.floor(now / DAY) - Math.floor(Date.parse(time) / DAY);
}
