import type { Source } from '../settings.js';
import { remoteKindOf } from './kinds.js';
import { openPath } from './path.js';
import type { SourceContext, SourceFile } from './types.js';

/** The files that a source yields. Throws a `SourceError` when it cannot be read. */
export async function openSource(source: Source, context: SourceContext): Promise<SourceFile[]> {
  const remote = remoteKindOf(source);
  return remote ? (await remote.load()).open(source, context) : openPath(source, context);
}
