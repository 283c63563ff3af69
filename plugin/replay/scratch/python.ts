import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { globSync } from 'tinyglobby';
import { readText } from '../../text.js';

export function isPythonEnvironment(path: string): boolean {
  return existsSync(join(path, 'pyvenv.cfg'));
}

/** The lines of its `.pth` files. An editable install is one, naming the folder of its source. */
export function importPathsOf(environment: string): string[] {
  const patterns = ['lib/*/site-packages/*.pth', 'Lib/site-packages/*.pth'];
  return globSync(patterns, { cwd: environment, absolute: true }).flatMap((file) =>
    readText(file).split(/\r?\n/),
  );
}
