import { closeSync, createReadStream, mkdirSync, openSync, rmSync, statSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { text } from 'node:stream/consumers';
import { stripVTControlCharacters } from 'node:util';
import spawn from 'cross-spawn';
import { relativePath } from '../repo/paths.js';
import { FILES, namesReport, REPORT, type Step } from './runner-command.js';
import { foldersAbove } from './scratch/plan.js';
import { endProcessTree } from './scratch/process-tree.js';
import type { Scratch } from './scratch/scratch.js';

export type Ending =
  | { how: 'exited'; code: number }
  | { how: 'killed'; signal: string }
  | { how: 'timed-out' }
  | { how: 'not-started'; cause: string };

export interface Execution {
  ending: Ending;
  /** It lasts until the next run. */
  reportPath: string;
  /** The end of everything else that was printed. */
  output: string;
  /** The folder that the last step ran in, relative to the repo. */
  folder: string;
}

interface Launch {
  words: string[];
  cwd: string;
  env: NodeJS.ProcessEnv;
  stdout: number;
  stderr: number;
  deadline: number;
}

const LONGEST_TIMER = 2 ** 31 - 1;
const OUTPUT_BYTES = 1024 * 1024;

/** Runs the steps in the scratch copy until one fails. `files` are relative to the repo. */
export async function execute(
  steps: Step[],
  files: string[],
  scratch: Scratch,
  timeout: number,
): Promise<Execution> {
  const { repo, outputFolder } = scratch;
  rmSync(outputFolder, { recursive: true, force: true });
  mkdirSync(outputFolder);
  // Some runners choose a format by the extension; ours is told by content.
  const reportPath = join(outputFolder, 'report.json');
  const outputPath = join(outputFolder, 'output.txt');
  const fill = (word: string): string =>
    scratch.relocate(word).replaceAll(REPORT, () => reportPath);
  const printer = files.length > 0 && !namesReport(steps) ? steps.at(-1) : undefined;

  const deadline = Date.now() + timeout;
  let cwd = repo.root;
  let ending: Ending = { how: 'exited', code: 0 };
  for (const step of steps) {
    if (ending.how !== 'exited' || ending.code !== 0) break;
    const words = step.words.flatMap((word) =>
      word === FILES ? files.map((file) => asArgument(cwd, join(repo.root, file))) : fill(word),
    );
    if (words[0] === 'cd') {
      cwd = resolve(cwd, words[1] ?? '');
      continue;
    }
    const env = environmentIn(cwd, scratch);
    for (const [name, value] of Object.entries(step.env)) env[name] = fill(value);

    // Files rather than pipes, which a process left behind would hold open for ever.
    const stderr = openSync(outputPath, 'a');
    const stdout = openSync(step.printsReport || step === printer ? reportPath : outputPath, 'a');
    try {
      ending = await launch({ words, cwd, env, stdout, stderr, deadline }, scratch);
    } finally {
      closeSync(stdout);
      closeSync(stderr);
    }
  }
  const output = await endOf(outputPath);
  return { ending, reportPath, output, folder: relativePath(repo.root, cwd) };
}

async function endOf(path: string): Promise<string> {
  const start = Math.max(0, statSync(path).size - OUTPUT_BYTES);
  return stripVTControlCharacters(await text(createReadStream(path, { start })));
}

/** A name that starts with `-` would be read as an option, and with `@` as a file of options. */
function asArgument(cwd: string, file: string): string {
  return relativePath(cwd, file).replace(/^(?=[-@])/, './');
}

function environmentIn(cwd: string, scratch: Scratch): NodeJS.ProcessEnv {
  // Git's would lead back to the user's repository; the summary would list our failures as real.
  const { GIT_DIR, GIT_COMMON_DIR, GIT_INDEX_FILE, GITHUB_STEP_SUMMARY, ...inherited } =
    process.env;
  const env = Object.fromEntries(
    Object.entries(inherited).map(([name, value = '']) => [name, scratch.relocate(value)]),
  );
  const path = Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  const programs = [cwd, ...foldersAbove(cwd)]
    .filter((folder) => folder.startsWith(scratch.top))
    .map((folder) => join(folder, 'node_modules', '.bin'));
  return {
    ...env,
    [path]: [...programs, env[path] ?? ''].join(delimiter),
    PWD: cwd,
    PYTHONPATH: [env.PYTHONPATH || [], scratch.pythonPath].flat().join(delimiter) || undefined,
    // Python would write into a linked virtual environment.
    PYTHONDONTWRITEBYTECODE: '1',
  };
}

function launch(how: Launch, { watchdog }: Scratch): Promise<Ending> {
  const [program = '', ...args] = how.words;
  const child = spawn(program, args, {
    cwd: how.cwd,
    env: how.env,
    stdio: ['ignore', how.stdout, how.stderr],
    // In a group of its own, it can be ended with all that it starts.
    detached: process.platform !== 'win32',
    windowsHide: true,
  });
  const { pid } = child;
  watchdog.watch(pid);

  return new Promise((settle) => {
    let timedOut = false;
    const timer = setTimeout(
      () => {
        timedOut = true;
        if (pid) endProcessTree(pid);
      },
      Math.min(how.deadline - Date.now(), LONGEST_TIMER),
    );
    const finish = (ending: Ending): void => {
      clearTimeout(timer);
      if (pid) endLeftovers(pid);
      watchdog.watch(undefined);
      settle(timedOut ? { how: 'timed-out' } : ending);
    };
    child.on('error', ({ message }) => finish({ how: 'not-started', cause: message }));
    child.on('exit', (code, signal) =>
      finish(code === null ? { how: 'killed', signal: String(signal) } : { how: 'exited', code }),
    );
  });
}

/** A server that outlived one run would answer the next one with the wrong code. */
function endLeftovers(group: number): void {
  try {
    if (process.platform !== 'win32' && process.kill(-group, 0)) endProcessTree(group);
  } catch {
    // The group is empty, as it should be.
  }
}
