import {
  type Dirent,
  existsSync,
  lstatSync,
  readdirSync,
  readlinkSync,
  realpathSync,
} from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { inMegabytes } from '../../limits.js';
import { relativePath } from '../../repo/paths.js';
import { isScratchFolder } from './folder.js';
import type { WorkingTree } from './git.js';
import { importPathsOf, isPythonEnvironment } from './python.js';

export interface Entry {
  kind: 'folder' | 'file' | 'link';
  /** The user's file or folder; for a link, what it points to. */
  from: string;
  to: string;
}

/** What the scratch copy holds. */
export interface Plan {
  /** The copy of the working tree's top folder. */
  top: string;
  /** Each folder comes before what is in it. */
  entries: Entry[];
  /** The copies of the folders that linked Python environments would import from. */
  pythonPath: string[];
  warnings: string[];
}

export interface PlanOptions {
  /** Copy installed packages too, rather than link to them. */
  copyDependencies: boolean;
}

/** Generated code and `.env` are far below this; build caches and data sets are not. */
const IGNORED_LIMIT = { bytes: 256 * 1024 * 1024, entries: 20_000 };

/** In `node_modules`: what tools rebuild at will, and where package managers keep packages. */
const CACHES = /^\.(cache|vite|vite-temp|vitest|tmp)$/;
const STORES = /^\.(pnpm|bun|deno|store)$/;

export function planCopy(tree: WorkingTree, destination: string, options: PlanOptions): Plan {
  const entries: Entry[] = [];
  const warnings: string[] = [];
  const symlinks: Entry[] = [];
  const pythonPath: string[] = [];

  // Node looks for packages in every folder above, so the copy keeps its place below those.
  const installs = foldersAbove(tree.top).filter((up) => existsSync(join(up, 'node_modules')));
  const base = dirname(installs.at(-1) ?? tree.top);
  const inCopy = (path: string): string => join(destination, relative(base, path));
  const copied = new Map([[tree.top, inCopy(tree.top)]]);

  function addFolder(from: string, to: string, addChild: typeof add): void {
    entries.push({ kind: 'folder', from, to });
    for (const child of childrenOf(from)) {
      addChild(child, join(from, child.name), join(to, child.name));
    }
  }

  function add(found: Dirent, from: string, to: string): void {
    if (found.name === '.git' || isScratchFolder(found.name)) return;
    if (found.name === 'node_modules' && !found.isFile()) addInstall(from, to);
    else if (found.isSymbolicLink()) addSymlink(from, to);
    else if (tree.ignored.has(from) && isPythonEnvironment(from)) addPython(from, to);
    else if (tree.ignored.has(from) && isTooLarge(from)) warnings.push(leftOut(tree.top, from));
    else if (found.isDirectory()) addFolder(from, to, add);
    else if (found.isFile()) entries.push({ kind: 'file', from, to });
  }

  // `node_modules` is a real folder, so that caches written into it stay in the copy.
  function addInstall(from: string, to: string): void {
    if (!existsSync(from)) return;
    const real = realpathSync.native(from);
    if (!copied.has(real)) copied.set(real, to);
    addFolder(real, to, addInstalled);
  }

  function addInstalled(found: Dirent, from: string, to: string): void {
    const { name } = found;
    if (CACHES.test(name)) return;
    const isPackage = found.isDirectory() && (!name.startsWith('.') || STORES.test(name));
    if (isPackage && name.startsWith('@')) addFolder(from, to, addInstalled);
    else if (isPackage && !options.copyDependencies) link(from, to);
    else add(found, from, to);
  }

  function addPython(from: string, to: string): void {
    link(from, to);
    const inTree = importPathsOf(from).filter((path) => (path + sep).startsWith(tree.top + sep));
    pythonPath.push(...inTree.map(inCopy));
  }

  function link(from: string, to: string): void {
    entries.push({ kind: 'link', from, to });
  }

  function addSymlink(from: string, to: string): void {
    symlinks.push({ kind: 'link', from: targetOf(from), to });
  }

  for (const up of [...foldersAbove(tree.top)].reverse()) {
    if (up.length >= base.length) entries.push({ kind: 'folder', from: up, to: inCopy(up) });
  }
  addFolder(tree.top, inCopy(tree.top), add);
  for (const up of installs) addInstall(join(up, 'node_modules'), inCopy(join(up, 'node_modules')));

  // A link to anything that is copied points to the copy. Workspace packages are such links.
  for (const { from, to } of symlinks) {
    const original = [from, ...foldersAbove(from)].find((path) => copied.has(path));
    const copy = original && copied.get(original);
    link(original && copy ? join(copy, relative(original, from)) : from, to);
  }
  return { top: inCopy(tree.top), entries, pythonPath, warnings };
}

/** Nearest first. */
export function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [parent, ...foldersAbove(parent)];
}

/** A folder that we may not read, such as a database's, is one that the tests cannot read. */
function childrenOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

function targetOf(symlink: string): string {
  // A link may dangle until a build makes its target.
  return existsSync(symlink)
    ? realpathSync.native(symlink)
    : resolve(dirname(symlink), readlinkSync(symlink));
}

function isTooLarge(path: string): boolean {
  const found = [path];
  let bytes = 0;
  for (const next of found) {
    const stats = lstatSync(next, { throwIfNoEntry: false });
    bytes += stats?.size ?? 0;
    if (bytes > IGNORED_LIMIT.bytes || found.length > IGNORED_LIMIT.entries) return true;
    if (!stats?.isDirectory()) continue;
    for (const { name } of childrenOf(next)) {
      if (name !== 'node_modules') found.push(next + sep + name);
    }
  }
  return false;
}

function leftOut(top: string, path: string): string {
  const limit = `${inMegabytes(IGNORED_LIMIT.bytes)} or ${IGNORED_LIMIT.entries} files`;
  return `${relativePath(top, path)} is not in the scratch copy: git ignores it, and it is over ${limit}.`;
}
