import { SourceError } from '../errors.js';
import { downloadedFiles } from '../remote/downloaded-files.js';
import type { Provenance, SourceFile } from '../types.js';
import type { Run } from './run.js';

/** How the run ended, as a light named after its workflow. Only `success` is lit. */
export function conclusionOf(run: Run, provenance: Provenance): Promise<SourceFile[]> {
  const { workflow, commit, startedAt, runUrl } = provenance;
  if (run.status !== 'completed') {
    throw new SourceError(`${workflow} has no conclusion yet, because this build is part of it`, {
      remedy: 'Build in another workflow, or upload a light from "ledgerlight run" as an artifact.',
    });
  }
  const isLit = run.conclusion === 'success';
  const light = {
    name: workflow,
    light: isLit ? 'lit' : 'dark',
    bit: isLit ? 0 : 1,
    source: 'github',
    detail: `The run's conclusion is ${run.conclusion}.`,
    reportedAt: new Date(run.updated_at).toISOString(),
    stale: false,
    startedAt,
    commit,
  };
  return downloadedFiles(Buffer.from(JSON.stringify(light)), {
    name: `github:${workflow}`,
    identity: runUrl,
    discovered: false,
    modifiedAt: run.updated_at,
    provenance,
  });
}
