import { appendFileSync, existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { git } from '../repo/git.js';
import type { Repo } from '../repo/repo.js';
import { readText } from '../text.js';
import { type Change, create } from './changes.js';
import { type Commands, commandsFor, inFolder, PROJECT_NAME, REPORTS_FOLDER } from './commands.js';
import { checkScript, prePushHook, stopHook } from './hooks.js';
import type { Project } from './project.js';
import { ledgerPathIn, starterLedger } from './starter-ledger.js';
import { WORKFLOW_PATH, workflow } from './workflow.js';

const PACKAGE = 'docusaurus-plugin-ledgerlight';

export interface Wishes {
  prePush?: boolean;
  stopHook?: boolean;
}

export interface Plan {
  changes: Change[];
  /** What the user does next. Code follows its sentence after a blank line. */
  steps: string[];
  warning?: string;
}

export async function planFor(project: Project, wishes: Wishes): Promise<Plan> {
  const { repo, site } = project;
  const ledgerPath = ledgerPathIn(project);
  const commands = commandsFor(project, ledgerPath);
  const changes = [
    create(join(repo.root, ledgerPath), starterLedger(project, commands, ledgerPath)),
    create(join(repo.root, WORKFLOW_PATH), workflow(project, commands)),
    commands.test && (await ignoreReports(repo)),
    (wishes.prePush || wishes.stopHook) && checkScript(repo, commands),
    wishes.prePush && (await prePushHook(repo)),
    wishes.stopHook && stopHook(repo, commands),
  ].filter((change) => !!change);

  const steps = [...nextSteps(project, commands), ...changes.flatMap(({ advice }) => advice ?? [])];
  const warning =
    site &&
    'A GitHub Pages site is usually public, even when its repository is private, and a ledger says where you are unguarded. List a ledger that must stay unseen in privateLedgers, or remove the deploy job.';
  return { changes, steps, warning };
}

function nextSteps({ top, site, repo }: Project, { test, build, verify }: Commands): string[] {
  const isDependency = [top, site?.package].some(
    (found) => found && (PACKAGE in found.dependencies || PACKAGE in found.devDependencies),
  );
  const judge = site && build ? inFolder(site.folder, build) : verify;
  return [
    !isDependency &&
      `Add ${PACKAGE} to the dependencies in ${posix.join(site?.folder ?? '.', 'package.json')}, and install it.`,
    site && `Add the plugin to ${site.config}:\n\n${pluginEntry(site.folder, test !== undefined)}`,
    `See the verdicts. From ${repo.root}:\n\n${test ? `${test}\n` : ''}${judge}`,
    site &&
      "To publish, set Settings > Pages > Source to GitHub Actions, and give the site's config the url and baseUrl shown there.",
  ].filter((step) => typeof step === 'string');
}

function pluginEntry(siteFolder: string, hasTests: boolean): string {
  if (!hasTests) return `plugins: ['${PACKAGE}'],`;
  const source = posix.relative(`/${siteFolder}`, `/${REPORTS_FOLDER}`);
  return `plugins: [['${PACKAGE}', {reports: {${PROJECT_NAME}: '${source}'}}]],`;
}

/** A committed report would outlive the run that it describes. */
async function ignoreReports({ root }: Repo): Promise<Change | undefined> {
  const path = join(root, '.gitignore');
  const line = `/${REPORTS_FOLDER}/\n`;
  const ignored = await git(root, ['check-ignore', `${REPORTS_FOLDER}/light.json`]);
  if (ignored) return undefined;
  if (!existsSync(path)) return create(path, line);
  const text = readText(path);
  if (text.includes(line)) return undefined;
  const addition = /(^|\n)$/.test(text) ? line : `\n${line}`;
  return { path, action: 'Added to', apply: () => appendFileSync(path, addition) };
}
