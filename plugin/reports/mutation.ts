import * as v from 'valibot';
import { ReportError } from './errors.js';
import { optionalText, shaped } from './json.js';
import type { JsonFormat } from './types.js';

const FORMAT = 'mutation report';

/** Lines and columns count from 1. */
const Position = v.object({ line: v.number(), column: v.number() });

const Mutant = v.object({
  mutatorName: v.string(),
  status: v.string(),
  /** `end` is exclusive. */
  location: v.object({ start: Position, end: Position }),
  replacement: optionalText,
  /** Ids from this report's `testFiles`; they mean nothing in another. */
  killedBy: v.nullish(v.array(v.string()), []),
});

const TestFile = v.object({
  source: optionalText,
  tests: v.array(v.object({ id: v.string(), name: v.string() })),
});

const Run = v.object({
  schemaVersion: v.string(),
  projectRoot: optionalText,
  files: v.record(v.string(), v.object({ source: v.string(), mutants: v.array(Mutant) })),
  testFiles: v.nullish(v.record(v.string(), TestFile), {}),
});

export type Mutant = v.InferOutput<typeof Mutant>;

/** Paths are as the report spells them: mostly relative to `projectRoot`. It holds source code. */
export interface MutationReport {
  kind: 'mutation';
  format: typeof FORMAT;
  projectRoot?: string;
  /** With only the mutants that a test killed. */
  files: { path: string; source: string; mutants: Mutant[] }[];
  testFiles: ({ path: string } & v.InferOutput<typeof TestFile>)[];
}

export const readMutation: JsonFormat = (json) => {
  if (!('schemaVersion' in json && 'thresholds' in json && 'files' in json)) return undefined;
  const run = shaped(Run, json, `as a ${FORMAT}`);
  if (!/^[12](\.|$)/.test(run.schemaVersion)) {
    throw new ReportError('is a mutation report of an unknown version', 'Supply version 1 or 2.');
  }
  return {
    kind: 'mutation',
    format: FORMAT,
    projectRoot: run.projectRoot ?? undefined,
    files: Object.entries(run.files).map(([path, { source, mutants }]) => ({
      path,
      source,
      mutants: mutants.filter(({ status }) => status === 'Killed'),
    })),
    testFiles: Object.entries(run.testFiles).map(([path, file]) => ({ path, ...file })),
  };
};
