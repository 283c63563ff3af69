import { mkdirSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import escapeStringRegexp from 'escape-string-regexp';
import type { Repo } from '../../repo/repo.js';
import { makeScratchFolder, removeAbandonedFolders, removeScratchFolder } from './folder.js';
import { cloneHistory, workingTreeAround } from './git.js';
import { Mirror } from './mirror.js';
import { type PlanOptions, planCopy } from './plan.js';
import { startWatchdog, type Watchdog } from './watchdog.js';

/** A disposable copy of the working tree, in which breaks are planted and runners run. */
export interface Scratch {
  /** The copy of the repo. */
  repo: Repo;
  /** The copy of the whole working tree, which `repo` is in. */
  top: string;
  /** For a runner's report and output. It is outside `top`. */
  outputFolder: string;
  /** Where Python must look first, or it would import the user's own, unbroken, source. */
  pythonPath: string[];
  warnings: string[];
  watchdog: Watchdog;
  /** Points the absolute paths in some text, where they lead into the user's tree, at the copy. */
  relocate(text: string): string;
  /** Takes a break, and undoes it with whatever a runner wrote, so that no run decides another. */
  files: Mirror;
}

export async function withScratch<Result>(
  repo: Repo,
  options: PlanOptions,
  work: (scratch: Scratch) => Promise<Result>,
): Promise<Result> {
  await removeAbandonedFolders();
  const folder = makeScratchFolder();
  const watchdog = startWatchdog(folder);
  try {
    const tree = await workingTreeAround(repo.root);
    const { top, entries, pythonPath, warnings } = planCopy(tree, join(folder, 'copy'), options);
    mkdirSync(top, { recursive: true });
    if (tree.inGit && !(await cloneHistory(tree.top, top))) {
      rmSync(join(top, '.git'), { recursive: true, force: true });
      warnings.push('The scratch copy has no git history, because git could not clone it.');
    }
    return await work({
      repo: { ...repo, root: join(top, relative(tree.top, repo.root)) },
      top,
      outputFolder: join(folder, 'output'),
      pythonPath,
      warnings,
      watchdog,
      relocate: relocator(tree.top, top),
      files: new Mirror(entries, join(folder, 'spare')),
    });
  } finally {
    await removeScratchFolder(folder);
    watchdog.dismiss();
  }
}

function relocator(original: string, copy: string): Scratch['relocate'] {
  // Whole paths only: after `--flag=` or a list's delimiter, but not inside a URL.
  const path = new RegExp(`(?<=^|[=:;\\s"'])${escapeStringRegexp(original)}(?=$|[/\\\\:;"'])`, 'g');
  return (text) => text.replace(path, () => copy);
}
