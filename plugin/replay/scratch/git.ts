import { join, resolve } from 'node:path';
import { git, nulSeparated } from '../../repo/git.js';

/** The folder to copy: tests may need any part of the checkout that `root` is in. */
export interface WorkingTree {
  top: string;
  inGit: boolean;
  /** Absolute paths of the outermost files and folders that git ignores. */
  ignored: Set<string>;
}

export async function workingTreeAround(root: string): Promise<WorkingTree> {
  const up = (await git(root, ['rev-parse', '--show-cdup']))?.trim();
  // A folder that an outer repository ignores is no part of it.
  if (up === undefined || (up && (await git(root, ['check-ignore', '.'])))) {
    return { top: root, inGit: false, ignored: new Set() };
  }
  const top = resolve(root, up);
  const ignored = await git(top, ['ls-files', '-zoi', '--exclude-standard', '--directory']);
  return {
    top,
    inGit: true,
    ignored: new Set(nulSeparated(ignored).map((path) => resolve(top, path))),
  };
}

/**
 * Gives the copy the same HEAD, refs and index. It borrows the user's objects, which git only
 * reads, and has no remote or hook through which a test could write back. False when git refuses.
 */
export async function cloneHistory(top: string, copy: string): Promise<boolean> {
  const [index, settings] = await Promise.all([
    git(top, ['ls-files', '-z', '--stage']),
    git(top, ['config', '-z', '--get-regexp', '^(user\\.(name|email)|core\\.(autocrlf|eol))$']),
  ]);
  const config = nulSeparated(settings).map((entry) => `--config=${entry.replace('\n', '=')}`);
  const gitFolder = join(copy, '.git');
  const inCopy = `--git-dir=${gitFolder}`;
  const steps: [args: string[], input?: string][] = [
    [
      [
        'clone',
        '--mirror',
        '--shared',
        '--template=',
        '--origin=origin',
        ...config,
        top,
        gitFolder,
      ],
    ],
    [[inCopy, 'config', '--remove-section', 'remote.origin']],
    [[inCopy, 'config', 'core.bare', 'false']],
    [[inCopy, 'update-index', '-z', '--index-info'], index],
  ];
  for (const [args, input] of steps) {
    if ((await git(copy, args, input)) === undefined) return false;
  }
  return true;
}
