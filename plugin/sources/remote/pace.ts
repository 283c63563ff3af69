const SECOND = 1000;

/** How patient remote sources are. Durations are in milliseconds; the manual lists them. */
export const PACE = {
  /** A server that sends nothing for this long has stalled. */
  silence: 30 * SECOND,
  /** One try at one download, however steadily it trickles. */
  longestTry: 600 * SECOND,
  /** The pause before each try after the first. */
  retryPauses: [SECOND / 2, 2 * SECOND],
  /** A rate limit that lifts this soon is waited out even with no `wait`. */
  shortRateLimit: 5 * SECOND,
  /** GitHub's advice for a rate limit that names no time. */
  unstatedRateLimit: 60 * SECOND,
  /** Between two looks at an unfinished workflow run. */
  poll: 15 * SECOND,
  /** Workflows that one push starts together may take this long to be listed. */
  runToAppear: 60 * SECOND,
  /** An answer is reused for this long, which spares the dev server a fetch on each keystroke. */
  reuse: 30 * SECOND,
  downloadsAtOnce: 16,
};
