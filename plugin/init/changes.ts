import { lstatSync, mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

/** One thing that `init` does. All are worked out first, so that a refusal leaves nothing half done. */
export interface Change {
  /** Absolute. */
  path: string;
  action: 'Created' | 'Added to' | 'Kept';
  apply?(): void;
  /** What is left for the user to do about it. */
  advice?: string;
}

export function create(path: string, content: string, mode?: number): Change {
  if (lstatSync(path, { throwIfNoEntry: false })) return { path, action: 'Kept' };
  const apply = (): void => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content, { flag: 'wx', mode });
  };
  return { path, action: 'Created', apply };
}
