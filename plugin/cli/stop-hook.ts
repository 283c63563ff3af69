import { hash } from 'node:crypto';
import { readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { stripVTControlCharacters } from 'node:util';
import spawn from 'cross-spawn';
import * as v from 'valibot';
import { git } from '../repo/git.js';
import type { DefineCommand } from './command.js';

/** After this many refusals in a row the agent may stop, so that it cannot loop for ever. */
const MOST_ROUNDS = 8;
const LOG_LINES = 60;
const LOG_CHARACTERS = 6000;

const HookInput = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ cwd: v.optional(v.string()), session_id: v.optional(v.string()) }),
);

type Answer = { systemMessage: string } | { decision: 'block'; reason: string };

/** Claude Code's Stop hook: JSON in, one line of JSON out, and always exit code 0. */
export const define: DefineCommand = (command) => {
  command
    .argument('<command...>', "the project's check, which is run at the top of the repo")
    .passThroughOptions()
    .action(async (check: [string, ...string[]]) => {
      const parsed = v.safeParse(HookInput, process.stdin.isTTY ? '' : await text(process.stdin));
      const input = parsed.success ? parsed.output : {};
      const cwd = input.cwd || process.env.CLAUDE_PROJECT_DIR || process.cwd();
      const top = (await git(cwd, ['rev-parse', '--show-toplevel']))?.trim() ?? cwd;

      const counter = join(tmpdir(), `ledgerlight-stop-${hash('sha256', input.session_id ?? top)}`);
      console.log(JSON.stringify(await answerTo(await failureOf(check, top), counter)));
    });
};

async function answerTo(failure: string | undefined, counter: string): Promise<Answer> {
  if (failure === undefined) {
    await rm(counter, { force: true });
    return { systemMessage: 'ledgerlight: the check passed.' };
  }
  const round = (Number(await readFile(counter, 'utf8').catch(() => 0)) || 0) + 1;
  await writeFile(counter, `${round}`);
  if (round > MOST_ROUNDS) {
    return { systemMessage: `ledgerlight: the check is still dark after ${MOST_ROUNDS} rounds.` };
  }
  const reason = `The loss ledger's check is dark (round ${round} of ${MOST_ROUNDS}). Mend the cause; do not weaken a test or the ledger to pass.`;
  return { decision: 'block', reason: `${reason}\n\n${failure}` };
}

/** The end of the check's output when it fails or cannot start; nothing when it passes. */
function failureOf(
  [program, ...args]: [string, ...string[]],
  cwd: string,
): Promise<string | undefined> {
  return new Promise((resolve) => {
    let log = '';
    const child = spawn(program, args, { cwd, stdio: ['ignore', 'pipe', 'pipe'] });
    for (const stream of [child.stdout, child.stderr]) {
      // Twice what is shown, because colour codes are yet to come out.
      stream?.setEncoding('utf8').on('data', (chunk) => {
        log = (log + chunk).slice(-2 * LOG_CHARACTERS);
      });
    }
    child.on('error', ({ message }) => resolve(message));
    child.on('close', (code) => resolve(code === 0 ? undefined : endOf(log)));
  });
}

function endOf(log: string): string {
  const lines = stripVTControlCharacters(log).trimEnd().split('\n');
  return lines.slice(-LOG_LINES).join('\n').slice(-LOG_CHARACTERS);
}
