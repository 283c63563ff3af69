import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { InputError } from '../errors.js';
import type { DefineCommand, Site } from './command.js';

const COMMANDS: [name: string, summary: string, load: () => Promise<{ define: DefineCommand }>][] =
  [
    ['verify', 'judge each loss, and fail when one is dark', () => import('./verify.js')],
    ['run', 'run a command and record its light', () => import('./run.js')],
    ['prove', 'plant each break and see whether its guards catch it', () => import('./prove.js')],
    [
      'review',
      'list the guards that were weakened since their approval',
      () => import('./review.js'),
    ],
    ['approve', 'record the ledger and its tests as reviewed', () => import('./approve.js')],
    ['reject', 'record a reason against a finding', () => import('./reject.js')],
    ['keygen', "make a reviewer's key pair", () => import('./keygen.js')],
    ['init', 'write a starter ledger and a workflow', () => import('./init.js')],
    [
      'stop-hook',
      'keep a coding agent working while a check fails',
      () => import('./stop-hook.js'),
    ],
  ];

const EXIT_ERROR = 2;

/** Runs one command line, and leaves its outcome in `process.exitCode`. */
export async function main(args: string[], site?: Site): Promise<void> {
  const program = new Command(site ? 'docusaurus ledgerlight' : 'ledgerlight')
    .description('Judge a loss ledger on the evidence of real test reports.')
    .version(version)
    .enablePositionalOptions()
    .exitOverride();

  const wanted = args[0] === 'help' ? args[1] : args[0];
  for (const [name, summary, load] of COMMANDS) {
    const command = program.command(name).summary(summary).description(summary);
    // Start-up is most of a small run, so only the command that runs is loaded.
    if (name === wanted) (await load()).define(command, site);
  }

  try {
    await program.parseAsync(args, { from: 'user' });
  } catch (error) {
    // Commander has printed its own message, and throws after `--help` too.
    const isCommanders = error instanceof CommanderError;
    if (!isCommanders) console.error(isUsersToFix(error) ? error.message : error);
    process.exitCode = isCommanders && error.exitCode === 0 ? 0 : EXIT_ERROR;
  }
}

/** Bad input, or a refusal from the system. Anything else is our bug, and keeps its stack. */
function isUsersToFix(error: unknown): error is Error {
  return error instanceof InputError || (error instanceof Error && 'syscall' in error);
}
