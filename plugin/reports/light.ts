import * as v from 'valibot';
import { ReportError } from './errors.js';
import { optionalFlag, optionalNumber, optionalText, shaped } from './json.js';
import type { JsonFormat } from './types.js';

export const LIGHT_VERSION = 1;

/** A report that the command did not write has no digest. */
const VouchedReport = v.object({ name: v.string(), digest: v.nullable(v.string()) });

const Light = v.object({
  /** Absent from a light service's objects. */
  version: optionalNumber,
  name: v.string(),
  /** Null for a name that the service has never heard of. */
  light: v.nullable(v.string()),
  bit: optionalNumber,
  source: optionalText,
  detail: optionalText,
  reportedAt: optionalText,
  stale: optionalFlag,
  exitCode: optionalNumber,
  startedAt: optionalText,
  commit: optionalText,
  /** What `run --report` vouches for. */
  reports: v.nullish(v.array(VouchedReport)),
});

export type VouchedReport = v.InferOutput<typeof VouchedReport>;
export type Light = v.InferOutput<typeof Light>;

export interface LightsReport {
  kind: 'lights';
  format: 'light';
  lights: Light[];
}

const Signature = v.object({ name: v.unknown(), light: v.nullable(v.string()) });

/** One light, or a service's board of them. */
export const readLights: JsonFormat = (json) => {
  const entries: unknown[] = Array.isArray(json) ? json : [json];
  if (!entries.some((entry) => v.is(Signature, entry))) return undefined;
  const lights = entries.map((entry) => shaped(Light, entry, 'as a light'));
  if (lights.some(({ version }) => (version ?? 0) > LIGHT_VERSION)) {
    throw new ReportError('was written by a later release', 'Upgrade ledgerlight.');
  }
  return { kind: 'lights', format: 'light', lights };
};

/** Every field that speaks of it must agree. */
export function isLit({ light, bit, exitCode }: Light): boolean {
  return light === 'lit' && !bit && !exitCode;
}
