import { existsSync, realpathSync } from 'node:fs';
import { join, posix, resolve } from 'node:path';
import { type Agent, detect } from 'package-manager-detector';
import * as v from 'valibot';
import { InputError } from '../errors.js';
import { git } from '../repo/git.js';
import { readRepoFile, relativePath } from '../repo/paths.js';
import { openRepo, type Repo } from '../repo/repo.js';

const CONFIG_FILE = /(^|\/)docusaurus\.config\.[cm]?[jt]s$/;

const Entries = v.optional(v.record(v.string(), v.string()), {});
const Manifest = v.object({
  scripts: Entries,
  dependencies: Entries,
  devDependencies: Entries,
  workspaces: v.optional(v.unknown()),
});

/** What `init` found. Its paths are relative to the repo, whose own folder is `.`. */
export interface Project {
  repo: Repo;
  /** The branch that the site is published from. */
  branch: string;
  /** The package at the top of the repo. */
  top?: Package;
  site?: { folder: string; config: string; package?: Package };
}

export interface Package extends v.InferOutput<typeof Manifest> {
  folder: string;
  agent: Agent;
  hasLockfile: boolean;
}

export async function findProject(cwd: string, siteFolder?: string): Promise<Project> {
  const topLevel = (await git(cwd, ['rev-parse', '--show-toplevel']))?.trim();
  const repo = await openRepo(topLevel ?? cwd);
  const top = await packageIn(repo, '.');
  const project = { repo, top, branch: await defaultBranch(repo) };

  const config = findConfig(repo, cwd, siteFolder);
  if (!config) return project;
  const folder = posix.dirname(config);
  const own = folder === '.' ? top : await packageIn(repo, folder);
  return { ...project, site: { folder, config, package: own } };
}

function findConfig(repo: Repo, cwd: string, siteFolder?: string): string | undefined {
  const configs = repo.files.filter((file) => CONFIG_FILE.test(file) && !isInstalled(file));
  const wanted = relativePath(repo.root, resolve(realpathSync(cwd), siteFolder ?? '.')) || '.';
  const chosen = configs.find((file) => posix.dirname(file) === wanted);
  if (chosen) return chosen;
  if (siteFolder !== undefined) throw new InputError(`${siteFolder} holds no Docusaurus config.`);
  if (configs.length <= 1) return configs[0];
  const folders = configs.map((file) => posix.dirname(file)).join(', ');
  throw new InputError(`There are several Docusaurus sites (${folders}). Choose one with --site.`);
}

/** A new repository may not ignore its packages yet. */
export function isInstalled(file: string): boolean {
  return file.split('/').includes('node_modules');
}

async function packageIn(repo: Repo, folder: string): Promise<Package | undefined> {
  const path = posix.join(folder, 'package.json');
  const text = readRepoFile(repo, path);
  if (text === undefined) return undefined;
  const manifest = v.safeParse(v.pipe(v.string(), v.parseJson(), Manifest), text);
  if (!manifest.success) throw new InputError(`${path}: ${manifest.issues[0].message}`);

  const cwd = join(repo.root, folder);
  const [manager, locked] = await Promise.all([
    detect({ cwd, stopDir: repo.root }),
    detect({ cwd, stopDir: cwd, strategies: ['lockfile'] }),
  ]);
  return { ...manifest.output, folder, agent: manager?.agent ?? 'npm', hasLockfile: !!locked };
}

/** The packages that CI must install. A workspace's member comes with its workspace. */
export function packagesToInstall({ repo, top, site }: Project): Package[] {
  const isWorkspace = top?.workspaces || existsSync(join(repo.root, 'pnpm-workspace.yaml'));
  const own = site?.package && (site.package.hasLockfile || !isWorkspace) && site.package;
  return [...new Set([top, own])].filter((found) => !!found);
}

async function defaultBranch({ root }: Repo): Promise<string> {
  const [remote, usual, current] = await Promise.all([
    git(root, ['symbolic-ref', '--short', 'refs/remotes/origin/HEAD']),
    git(root, ['branch', '--list', '--format=%(refname:short)', 'main', 'master']),
    git(root, ['symbolic-ref', '--short', 'HEAD']),
  ]);
  const [branch] = (remote?.replace('origin/', '') || usual || current || 'main').split('\n');
  return branch ?? 'main';
}
