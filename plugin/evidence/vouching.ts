import { win32 } from 'node:path';
import type { Reason } from '../judgement.js';
import { showsFailure } from '../reports/cases.js';
import { isLit } from '../reports/light.js';
import type { TestReport } from '../reports/types.js';
import type { SourceFile } from '../sources/types.js';
import type { LightSighting, TestRun } from './model.js';
import type { Supplied } from './supplied.js';

export interface SuppliedRun extends Supplied<TestReport> {
  run: TestRun;
}

export async function digestOf(file: SourceFile): Promise<string> {
  const { createHash } = await import('node:crypto');
  const hash = createHash('sha256');
  for await (const chunk of file.open()) hash.update(chunk);
  return `sha256:${hash.digest('hex')}`;
}

/**
 * Gives each report that `ledgerlight run --report` vouches for the time, commit and exit of that
 * run. Returns why the reports are not to be used, if they are not the ones that it wrote.
 */
export async function applyVouching(
  lights: LightSighting[],
  runs: SuppliedRun[],
): Promise<Reason | undefined> {
  const vouching = lights.filter(({ light }) => light.reports?.length);
  if (vouching.length === 0) return undefined;
  const digests = new Map<SuppliedRun, string>();
  for (const run of runs) digests.set(run, await digestOf(run.file));

  const listed = new Set(
    vouching.flatMap(({ light }) => light.reports ?? []).map(({ digest }) => digest),
  );
  const supplied = new Set<string | null>(digests.values());
  const unlisted = runs.filter((run) => !listed.has(digests.get(run) ?? ''));

  for (const { light, origin } of vouching) {
    const remedy = `Run "ledgerlight run ${light.name}" again, and supply its light and reports together.`;
    for (const { name, digest } of light.reports ?? []) {
      if (digest === null)
        return { detail: `the "${light.name}" run did not write ${name}`, remedy };
      // One run may write for several projects, so a report that is simply absent is no fault.
      if (
        !supplied.has(digest) &&
        unlisted.some(({ file }) => win32.basename(file.name) === win32.basename(name))
      ) {
        return { detail: `${name} is not the report that the "${light.name}" run wrote`, remedy };
      }
    }

    const own = new Set(light.reports?.map(({ digest }) => digest));
    const vouched = runs.filter((run) => own.has(digests.get(run) ?? ''));
    const isUnexplained = !isLit(light) && !vouched.some(({ report }) => showsFailure(report));
    for (const { run } of vouched) {
      run.startedAt = origin.startedAt ?? run.startedAt;
      run.commits.push(...origin.commits);
      if (isUnexplained) run.failure ??= { message: light.detail ?? undefined };
    }
  }
  return undefined;
}
