import type { Step } from '../outline/step.js';
import type { Renaming } from './renaming.js';

/** One difference between what a case depended on and what it depends on now. */
export type Edit = { around: Surroundings } & (
  | { kind: 'added'; before?: undefined; after: Step }
  | { kind: 'removed'; before: Step; after?: undefined }
  | {
      /**
       * `moved` is the same code in another block, `reordered` the same code earlier or later, and
       * `tightened` an assertion that checks all that it did and more.
       */
      kind: 'changed' | 'moved' | 'reordered' | 'tightened';
      before: Step;
      after: Step;
    }
  /** New code outside the case and its hooks, which reaches it all the same. */
  | { kind: 'leaked'; before?: undefined; after: Step }
);

/** What a rule may need to know besides the edit itself. */
export interface Surroundings {
  renaming: Renaming;
  /** The case's trace as it is now. */
  trace: Step[];
  /** The steps of `trace` that were there before, changed or not. */
  kept: Set<Step>;
  file: TestFile;
}

export interface TestFile {
  path: string;
  /** The source files that are cited beside it. */
  cited: string[];
  /** The approved text, and the text of the comments that it has now. */
  approvedText: string;
  comments: string;
}
