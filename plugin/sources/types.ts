import type { Repo } from '../repo/repo.js';

/** One file that a source yielded. Archives and folders are already opened into their files. */
export interface SourceFile {
  /** Names the file in messages. Safe to publish: no absolute path, host or URL query. */
  name: string;
  /** The same for one file that two overlapping sources both yield, so that it counts once. */
  identity: string;
  /** Found in a folder or archive rather than named, so it may be no report at all. */
  discovered: boolean;
  /** The source's own time for it, in epoch milliseconds. */
  modifiedAt?: number;
  provenance?: Provenance;
  /** Its bytes, from the start each time. Throws an InputError past the size limit. */
  open(): AsyncIterable<Uint8Array>;
}

/** The CI run that a file came from. */
export interface Provenance {
  workflow: string;
  runId: number;
  /** The run's page, for people. */
  runUrl: string;
  commit: string;
  /** ISO time. */
  startedAt: string;
}

export interface SourceContext {
  /** Its HEAD is the commit being built. */
  repo: Repo;
  /** How long to await an unfinished workflow run, in milliseconds. */
  wait: number;
}
