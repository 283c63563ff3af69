import type { Edit } from '../diff/edit.js';
import type { Severity } from '../types.js';

export interface Rule {
  id: string;
  severity: Severity;
  /** A clause with no code in it, since it is published. */
  message: string;
  explains(edit: Edit): boolean;
}
