import { win32 } from 'node:path';
import { InputError } from '../errors.js';
import { digestOf } from '../evidence/vouching.js';
import type { VouchedReport } from '../reports/light.js';
import { readReport } from '../reports/read.js';
import { openPath } from '../sources/path.js';
import type { SourceFile } from '../sources/types.js';

export function notWritten(path: string): VouchedReport {
  return { name: win32.basename(path), digest: null };
}

/** Notes what is at these paths now. The function that it gives lists their reports afterwards. */
export async function watchReports(paths: string[]): Promise<() => Promise<VouchedReport[]>> {
  const earlier = (await Promise.all(paths.map(filesAt))).flat();
  const before = new Map(earlier.map(({ identity, modifiedAt }) => [identity, modifiedAt]));

  return async () => {
    const vouched: VouchedReport[] = [];
    for (const path of paths) {
      const { length } = vouched;
      for (const file of await filesAt(path)) {
        if (file.discovered && !(await isTestReport(file))) continue;
        const isWritten =
          !before.has(file.identity) || before.get(file.identity) !== file.modifiedAt;
        const digest = isWritten ? await digestOf(file).catch(orIfUnreadable(null)) : null;
        vouched.push({ name: file.name, digest });
      }
      if (vouched.length === length) vouched.push(notWritten(path));
    }
    return vouched;
  };
}

function filesAt(location: string): Promise<SourceFile[]> {
  const baseDir = process.cwd();
  const context = { repo: { root: baseDir, files: [] }, wait: 0 };
  return openPath({ location, baseDir }, context).catch(orIfUnreadable([]));
}

/** A damaged one counts: whoever is supplied with it is told what is wrong. */
function isTestReport(file: SourceFile): Promise<boolean> {
  return readReport(file).then((report) => report?.kind === 'tests', orIfUnreadable(true));
}

function orIfUnreadable<T>(fallback: T): (error: unknown) => T {
  return (error) => {
    if (error instanceof InputError) return fallback;
    throw error;
  };
}
