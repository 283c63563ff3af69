const MEGABYTE = 1024 * 1024;

/** Past these, input is refused. The manual lists them. */
export const LIMITS = {
  ledgerBytes: 5 * MEGABYTE,
  /** Its list items, table rows and other lines that lead with a loss's id. */
  ledgerItems: 100_000,
  /** One paragraph, row or heading of the loss list, in characters. */
  passageLength: 500_000,
  reportBytes: 512 * MEGABYTE,
  archiveEntries: 100_000,
  nesting: 200,
  yamlAliasNodes: 100,
} as const;

export function inMegabytes(bytes: number): string {
  return `${Math.round(bytes / MEGABYTE)} MB`;
}
