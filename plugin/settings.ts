/** What was run, and how strictly to judge it: the same from flags and from site options. */
export interface Settings {
  projects: Map<string, ProjectSettings>;
  /** Milliseconds, like every duration here. */
  maxAge: number;
  freshness: boolean;
  /** How long to await an unfinished workflow run. */
  wait: number;
  requireProof: boolean;
  /** Commands for `prove`, by project or light name. */
  runners: Map<string, string>;
  /** Absolute paths of the reviewers' public keys. */
  reviewers: string[];
}

export interface ProjectSettings {
  sources: Source[];
  /** The folder, relative to the repo, that the reports' relative paths start from. */
  root?: string;
  /** Fewer reports than this is no evidence. */
  count?: number;
  maxAge?: number;
}

export interface Source {
  /** A path, glob, `https:` URL or `github:` reference, as the user wrote it. */
  location: string;
  /** What a relative path starts from. */
  baseDir: string;
  /** For `https:`: the environment variable that holds a token, and the header that carries it. */
  tokenEnv?: string;
  tokenHeader?: string;
}

const MINUTE = 60_000;

export const DEFAULT_SETTINGS: Settings = {
  projects: new Map(),
  maxAge: 24 * 60 * MINUTE,
  freshness: true,
  wait: 20 * MINUTE,
  requireProof: false,
  runners: new Map(),
  reviewers: [],
};
