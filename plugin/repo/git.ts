import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

const execFileAsync = promisify(execFile);

/** Git's output, or nothing when git fails or is not installed. */
export async function git(cwd: string, args: string[], input = ''): Promise<string | undefined> {
  const running = execFileAsync('git', args, { cwd, env: gitEnv(), maxBuffer: Infinity });
  // Git may exit without reading its input; its exit code says all there is to say.
  running.child.stdin?.on('error', () => {}).end(input);
  return running.then(
    ({ stdout }) => stdout,
    () => undefined,
  );
}

/** The entries of `-z` output. */
export function nulSeparated(output: string | undefined): string[] {
  return output ? output.split('\0').filter(Boolean) : [];
}

function gitEnv(): NodeJS.ProcessEnv {
  // A git hook sets these, and they would override `cwd`.
  const { GIT_DIR, GIT_WORK_TREE, GIT_INDEX_FILE, ...env } = process.env;
  return { ...env, GIT_OPTIONAL_LOCKS: '0' };
}
