import spawn from 'cross-spawn';
import { codeOf } from '../sources/errors.js';
import { oneLine } from '../words.js';

export interface Ending {
  code: number;
  /** What killed the command. */
  signal?: NodeJS.Signals;
  /** What we were sent and passed on. A command may catch it and still exit 0. */
  interruptedBy?: NodeJS.Signals;
}

const PASSED_ON = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
/** As shells have them. */
const NOT_FOUND = 127;
const NOT_RUNNABLE = 126;

/** Runs it on our own terminal, and passes our signals on to it. */
export async function runCommand([program = '', ...args]: string[]): Promise<Ending> {
  let interruptedBy: NodeJS.Signals | undefined;
  let child: ReturnType<typeof spawn> | undefined;
  const passOn = (signal: NodeJS.Signals): void => {
    interruptedBy = signal;
    child?.kill(signal);
  };
  for (const signal of PASSED_ON) process.on(signal, passOn);

  try {
    return await new Promise((resolve, reject) => {
      child = spawn(program, args, { stdio: 'inherit' })
        .on('error', reject)
        .on('exit', (code, signal) =>
          resolve({ code: code ?? 1, signal: signal ?? undefined, interruptedBy }),
        );
    });
  } catch (error) {
    const isMissing = codeOf(error) === 'ENOENT';
    const cause = isMissing ? 'was not found' : `cannot be run (${codeOf(error)})`;
    const hint = /\s/.test(program) ? ' No shell is used: write "-- sh -c \'…\'" for one.' : '';
    console.error(oneLine(`error: the command "${program}" ${cause}.${hint}`));
    return { code: isMissing ? NOT_FOUND : NOT_RUNNABLE };
  } finally {
    for (const signal of PASSED_ON) process.off(signal, passOn);
  }
}
