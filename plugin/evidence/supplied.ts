import type { Reason } from '../judgement.js';
import { ReportError } from '../reports/errors.js';
import { readReport } from '../reports/read.js';
import type { Report } from '../reports/types.js';
import type { Source } from '../settings.js';
import { SourceError } from '../sources/errors.js';
import { openSource } from '../sources/open.js';
import type { SourceContext, SourceFile } from '../sources/types.js';
import { oneLine } from '../words.js';

export interface Supplied<Kind extends Report = Report> {
  file: SourceFile;
  report: Kind;
}

/** Enough to keep the disk busy while one is parsed; more would only hold more in memory. */
const AT_ONCE = 4;

/** Every report in the sources, in an order that does not depend on theirs. */
export async function readSources(sources: Source[], context: SourceContext): Promise<Supplied[]> {
  const yields = await Promise.all(sources.map((source) => openSource(source, context)));
  const byIdentity = new Map<string, SourceFile>();
  for (const file of yields.flat()) {
    if (!file.discovered || !byIdentity.has(file.identity)) byIdentity.set(file.identity, file);
  }
  const files = [...byIdentity.values()].sort((a, b) => (a.identity < b.identity ? -1 : 1));

  const supplied = new Map<string, Supplied>();
  for (let first = 0; first < files.length; first += AT_ONCE) {
    for (const read of await Promise.allSettled(files.slice(first, first + AT_ONCE).map(readOne))) {
      if (read.status === 'rejected') throw read.reason;
      if (read.value) supplied.set(read.value.file.identity, read.value);
    }
  }
  const barren = yields.find((files) => !files.some(({ identity }) => supplied.has(identity)));
  if (barren) {
    const example = barren[0] ? ` (it holds ${barren[0].name})` : '';
    throw new SourceError(`one of its sources holds no report${example}`, {
      remedy: 'Point the source at the files that the runner writes: JSON, JUnit XML or CTRF.',
    });
  }
  return [...supplied.values()];
}

/** The publishable cause of what `readSources` threw. Anything else is our own fault. */
export function reasonOf(error: unknown): Reason {
  if (!(error instanceof SourceError)) throw error;
  return { detail: error.message, remedy: error.remedy };
}

async function readOne(file: SourceFile): Promise<Supplied | undefined> {
  try {
    const report = await readReport(file);
    return report && { file, report };
  } catch (error) {
    if (!(error instanceof ReportError)) throw error;
    throw new SourceError(oneLine(`${file.name} ${error.message}`), { remedy: error.remedy });
  }
}
