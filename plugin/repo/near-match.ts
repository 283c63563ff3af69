import { posix } from 'node:path';
import { closest, distance } from 'fastest-levenshtein';
import { groupBy } from '../group-by.js';

/** Finds the file that a wrong path probably meant: one that moved, or a slip in its name. */
export function nearMatcher(files: readonly string[]): (path: string) => string | undefined {
  const byName = groupBy(files, (file) => posix.basename(file).toLowerCase());
  const byFolder = groupBy(files, (file) => posix.dirname(file));

  return (path) => {
    // Git still lists a file that was deleted but not yet staged.
    const others = (group: string[] = []): string[] => group.filter((file) => file !== path);
    const namesakes = others(byName.get(posix.basename(path).toLowerCase()));
    if (namesakes.length > 0) return closest(path, namesakes);

    const siblings = others(byFolder.get(posix.dirname(path)));
    const sibling = siblings.length > 0 ? closest(path, siblings) : undefined;
    const tolerance = Math.max(2, posix.basename(path).length / 4);
    return sibling && distance(path, sibling) <= tolerance ? sibling : undefined;
  };
}
