import { readText } from '../text.js';

/** The parts that we use of the event that started this GitHub Actions run. */
export interface GitHubEvent {
  pull_request?: { head?: { sha?: string; repo?: { full_name?: string } } };
  workflow_run?: { id?: number };
}

/** Empty outside GitHub Actions. */
export function readGitHubEvent(): GitHubEvent {
  const path = process.env.GITHUB_EVENT_PATH;
  if (!path) return {};
  try {
    return JSON.parse(readText(path)) ?? {};
  } catch {
    // A container may be handed the job's variables without its files.
    return {};
  }
}
