import type { Source } from '../settings.js';
import type { SourceContext, SourceFile } from './types.js';

interface RemoteKind {
  prefix: RegExp;
  load(): Promise<{ open(source: Source, context: SourceContext): Promise<SourceFile[]> }>;
}

const REMOTE_KINDS: RemoteKind[] = [];

/** Nothing for a source that is a path. */
export function remoteKindOf({ location }: Source): RemoteKind | undefined {
  return REMOTE_KINDS.find(({ prefix }) => prefix.test(location));
}
