import { posix } from 'node:path';
import type { Rule } from './rule.js';

export const sourceMocked: Rule = {
  id: 'source-mocked',
  severity: 'CRITICAL',
  message: 'a source file that the loss cites is now mocked',
  explains: ({ after, kind, around: { file } }) =>
    kind !== 'reordered' &&
    !!after?.effects.some(
      (effect) =>
        effect.does === 'mock' &&
        file.cited.some((path) => names(effect.module ?? '', file.path, path)),
    ),
};

function names(module: string, from: string, path: string): boolean {
  if (module.startsWith('.')) return stem(posix.join(posix.dirname(from), module)) === stem(path);
  // Past an alias such as `@/` or `~/`, a module's name is the end of its path.
  return `/${stem(path)}`.endsWith(`/${stem(module.replace(/^[@~#]\/?/, ''))}`);
}

function stem(path: string): string {
  return path.replace(/(\/index)?(\.[cm]?[jt]sx?)?$/, '');
}
