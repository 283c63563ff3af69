import type { Source } from '../settings.js';
import { remoteKindOf } from './kinds.js';
import { openPath } from './path.js';
import { recentAnswers } from './remote/reuse.js';
import type { SourceContext, SourceFile } from './types.js';

const recentFiles = recentAnswers<SourceFile[]>();

/** The files that a source yields. Throws a `SourceError` when it cannot be read. */
export async function openSource(source: Source, context: SourceContext): Promise<SourceFile[]> {
  const remote = remoteKindOf(source);
  if (!remote) return openPath(source, context);
  const question = [source, context.repo.git?.head, context.wait];
  return recentFiles(question, async () => (await remote.load()).open(source, context));
}
