import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { type Command, resolveCommand } from 'package-manager-detector';
import { quote } from 'shell-quote';
import type { Package, Project } from './project.js';

export const PROJECT_NAME = 'unit';
export const LIGHT_NAME = 'tests';
export const REPORTS_FOLDER = `reports/${PROJECT_NAME}`;
const REPORT = `${REPORTS_FOLDER}/report.json`;

/** The arguments that make each runner write a report, by its package's name. */
const RUNNERS = {
  vitest: ['run', '--reporter=default', '--reporter=json', `--outputFile.json=${REPORT}`],
  jest: ['--json', `--outputFile=${REPORT}`],
  mocha: ['--reporter=json', `--reporter-option=output=${REPORT}`],
};

/** Shell commands, run from the top of the repo unless they say otherwise. */
export interface Commands {
  /** Our own program. Quoted, like the rest. */
  ledgerlight: string;
  /** Absent when the project has no tests. */
  test?: string;
  /** The tests leave a report, and not only a light. */
  writesReport: boolean;
  /** Run from the site's folder. Absent without a site. */
  build?: string;
  verify: string;
}

export function commandsFor(project: Project, ledgerPath: string): Commands {
  const { top, site } = project;
  const ledgerlight = programPath(project, 'ledgerlight', site?.folder ?? '.');
  const runner = Object.entries(RUNNERS).find(
    ([name]) => top && (name in top.devDependencies || name in top.dependencies),
  );
  const run = `${ledgerlight} run ${LIGHT_NAME} --out ${REPORTS_FOLDER}/light.json`;
  const test = runner
    ? `${run} --report ${REPORT} -- ${[programPath(project, runner[0], '.'), ...runner[1]].join(' ')}`
    : hasTestScript(top)
      ? `${run} -- ${managerCommand(top, 'run', 'test')}`
      : undefined;
  const commands = { ledgerlight, test, writesReport: runner !== undefined };

  if (!site) {
    const reports = test ? ` --report ${PROJECT_NAME}=${REPORTS_FOLDER}` : '';
    return { ...commands, verify: `${ledgerlight} verify ${quote([ledgerPath])}${reports}` };
  }
  const docusaurus = programPath(project, 'docusaurus', site.folder, site.folder);
  const build = site.package?.scripts.build?.includes('docusaurus build')
    ? managerCommand(site.package, 'run', 'build')
    : `${docusaurus} build`;
  return { ...commands, build, verify: inFolder(site.folder, `${docusaurus} ledgerlight verify`) };
}

export function installCommand(target: Package): string {
  return managerCommand(target, target.hasLockfile ? 'frozen' : 'install');
}

function managerCommand(target: Package, command: Command, ...args: string[]): string {
  const resolved = resolveCommand(target.agent, command, args);
  return [resolved?.command, ...(resolved?.args ?? [])].join(' ');
}

export function inFolder(folder: string, command: string): string {
  return folder === '.' ? command : `(cd ${quote([folder])} && ${command})`;
}

/**
 * An installed program by its path, since tests run at the top of the repo and the plugin may be
 * installed in the site's folder. There `npx` would fetch whatever package has that name.
 */
function programPath({ repo }: Project, name: string, installedIn: string, from = '.'): string {
  const inPackage = (folder: string): string => posix.join(folder, 'node_modules/.bin', name);
  const candidates = [inPackage(installedIn), inPackage('.')];
  const path = candidates.find((candidate) => existsSync(join(repo.root, candidate)));
  return quote([posix.relative(`/${from}`, `/${path ?? candidates[0]}`)]);
}

function hasTestScript(top: Package | undefined): top is Package {
  const script = top?.scripts.test;
  return script !== undefined && !script.includes('no test specified');
}
