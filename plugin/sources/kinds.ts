import type { Source } from '../settings.js';
import type { SourceContext, SourceFile } from './types.js';

interface RemoteKind {
  prefix: RegExp;
  load(): Promise<{ open(source: Source, context: SourceContext): Promise<SourceFile[]> }>;
}

const REMOTE_KINDS: RemoteKind[] = [
  { prefix: /^github:/, load: () => import('./github/index.js') },
  // Any scheme, so that `ftp://…` is refused as an address rather than published as a path.
  { prefix: /^[a-z][a-z\d+.-]+:\/\//i, load: () => import('./https.js') },
];

/** Nothing for a source that is a path. */
export function remoteKindOf({ location }: Source): RemoteKind | undefined {
  return REMOTE_KINDS.find(({ prefix }) => prefix.test(location));
}
