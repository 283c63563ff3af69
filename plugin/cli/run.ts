import { mkdirSync, writeFileSync } from 'node:fs';
import { constants } from 'node:os';
import { dirname, resolve } from 'node:path';
import { InputError } from '../errors.js';
import { cleanCommit } from '../repo/clean-commit.js';
import { LIGHT_VERSION, type Light } from '../reports/light.js';
import { oneLine } from '../words.js';
import type { DefineCommand } from './command.js';
import { type Ending, runCommand } from './run-command.js';
import { notWritten, watchReports } from './run-reports.js';

interface Flags {
  out: string;
  commit: boolean;
  report?: string[];
}

const LIGHT_NAME = /^[a-z\d][\w.-]{0,99}$/i;
/** Node ignores the first and starts its debugger on the second, so neither would end it. */
const UNREPEATABLE = ['SIGPIPE', 'SIGUSR1'];

export const define: DefineCommand = (command) => {
  command
    .usage('<name> --out <file> [options] -- <command...>')
    .argument('<name>', 'the name that "light" claims cite')
    .argument('<command...>', 'the program and its arguments, run without a shell')
    .requiredOption('--out <file>', 'where to write the light')
    .option('--no-commit', 'tie the light to no commit, as for a backup or a health check')
    .option(
      '--report <path>',
      'vouch for a report that the command writes (repeatable)',
      (path, earlier: string[] = []) => [...earlier, path],
    )
    .action(run);
};

async function run(name: string, commandLine: string[], flags: Flags): Promise<void> {
  const { out, report: paths = [] } = flags;
  if (!LIGHT_NAME.test(name)) {
    throw new InputError(
      `"${oneLine(name)}" cannot name a light. Use up to 100 letters, digits, ".", "_" and "-", starting with a letter or digit.`,
    );
  }
  if (paths.some((path) => resolve(path) === resolve(out))) {
    throw new InputError('--out would overwrite a --report. Give the light a file of its own.');
  }

  const startedAt = new Date().toISOString();
  const record = (fields: Partial<Light>): void => writeLight(out, { name, startedAt, ...fields });
  // Before anything else can fail or be killed, so that no earlier green is left.
  record({ detail: 'The command has not finished.', reports: paths.map(notWritten) });

  const commit = flags.commit ? await cleanCommit(process.cwd(), out) : undefined;
  const writtenReports = await watchReports(paths);
  const ending = await runCommand(commandLine);
  const reports = await writtenReports();
  record({ ...outcomeOf(ending), commit: commit ?? null, reports });

  for (const report of reports.filter(({ digest }) => digest === null)) {
    console.error(oneLine(`warning: the command did not write ${report.name}.`));
  }
  process.exitCode = ending.signal ? 128 + constants.signals[ending.signal] : ending.code;
  // A shell stops its script only when it sees the signal itself.
  if (ending.signal && !UNREPEATABLE.includes(ending.signal))
    process.kill(process.pid, ending.signal);
}

/** The command line is left out: it may hold a secret, and lights are passed around. */
function outcomeOf({ code, signal, interruptedBy }: Ending): Partial<Light> {
  const stoppedBy = signal ?? interruptedBy;
  if (stoppedBy) return { detail: `The command was stopped by ${stoppedBy}.` };
  if (code === 0) return { light: 'lit', bit: 0, exitCode: 0 };
  return { detail: `The command exited with ${code}.`, exitCode: code };
}

function writeLight(path: string, { name = '', ...fields }: Partial<Light>): void {
  const light: Light = {
    name,
    light: 'dark',
    bit: 1,
    source: 'ledgerlight',
    detail: null,
    reportedAt: new Date().toISOString(),
    stale: false,
    exitCode: null,
    commit: null,
    ...fields,
    version: LIGHT_VERSION,
  };
  // The command may have cleared the folder.
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, `${JSON.stringify(light, undefined, 2)}\n`);
}
