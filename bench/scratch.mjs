import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';

const chores = [];

/** Something to undo when the benchmark ends, however it ends. */
export function atEnd(chore) {
  chores.push(chore);
}

export async function cleanUp() {
  while (chores.length > 0) await chores.pop()();
}

export function scratchFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'ledgerlight-bench-')));
  atEnd(() => remove(folder));
  return folder;
}

export function writeFiles(folder, files) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
}

export function remove(path) {
  rmSync(path, { recursive: true, force: true });
}
