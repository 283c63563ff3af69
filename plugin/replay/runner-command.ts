import { type ParseEntry, parse } from 'shell-quote';
import { InputError, messageOf } from '../errors.js';

/** One of the commands that a runner joins with `&&`. */
export interface Step {
  /** From `NAME=value` before the program. */
  env: Record<string, string>;
  /** The program and its arguments, with `{files}` and `{report}` still in them. */
  words: string[];
  /** From `> {report}`. */
  printsReport: boolean;
}

export const FILES = '{files}';
export const REPORT = '{report}';

/**
 * A runner is written like a shell command, but no shell runs it: it means the same on every
 * system, and a file's name is never read as shell text.
 */
export function parseRunner(name: string, command: string): Step[] {
  const refuse = (problem: string): never => {
    throw new InputError(`The runner "${name}" ${problem}`);
  };

  const steps: Step[] = [];
  let step: Step = { env: {}, words: [], printsReport: false };
  const tokens = tokensOf(command, refuse);
  for (let token = tokens.shift(); token !== undefined; token = tokens.shift()) {
    if (typeof token === 'string') {
      const [, variable, value = ''] = /^([a-z_]\w*)=(.*)$/is.exec(token) ?? [];
      if (variable && step.words.length === 0) step.env[variable] = value;
      else step.words.push(token);
    } else if ('comment' in token) {
    } else if (token.op === 'glob') {
      step.words.push(token.pattern);
    } else if (token.op === '&&') {
      steps.push(step);
      step = { env: {}, words: [], printsReport: false };
    } else if (token.op === '>' && tokens.shift() === REPORT) {
      step.printsReport = true;
    } else {
      refuse(
        `uses "${token.op}", but no shell runs it. Only "&&" and "> ${REPORT}" are understood; put anything else in a script.`,
      );
    }
  }
  steps.push(step);

  if (step.words[0] === 'cd') refuse('ends without a command to run.');
  for (const { words } of steps) {
    if (words.length === 0) refuse('has a step without a command.');
    if (words[0] === 'cd' && words.length !== 2) refuse('must give "cd" one folder.');
    if (words.some((word) => word !== FILES && word.includes(FILES))) {
      refuse(`must have ${FILES} as a word of its own, since each file becomes one argument.`);
    }
  }
  return steps;
}

/** Whether the command says where its report goes. If not, the report is what it prints. */
export function namesReport(steps: Step[]): boolean {
  return steps.some(
    ({ env, words, printsReport }) =>
      printsReport || [...Object.values(env), ...words].some((word) => word.includes(REPORT)),
  );
}

function tokensOf(command: string, refuse: (problem: string) => never): ParseEntry[] {
  try {
    // On Windows a backslash is part of a path.
    return parse(command, process.env, { escape: process.platform === 'win32' ? '^' : '\\' });
  } catch (error) {
    return refuse(`cannot be read: ${messageOf(error)}`);
  }
}
