import { execFile, execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const projectRoot = fileURLToPath(new URL('../..', import.meta.url));
export const cliPath = join(projectRoot, 'dist/bin.js');

/** What a user's shell would hold: nothing of the test runner or of the CI job around it. */
export const userEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(GITHUB_|GH_|GIT_|VITEST|npm_|CI$|NODE_ENV$|FORCE_COLOR$)/.test(name),
  ),
);

/** A scratch folder that outlives one test. Call `remove` when done. */
export function createWorkspace(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'ledgerlight-')));
  const path = (name) => join(root, name);

  const write = (contents) => {
    for (const [name, content] of Object.entries(contents)) {
      mkdirSync(dirname(path(name)), { recursive: true });
      writeFileSync(path(name), content);
    }
  };

  const git = (args, env = {}) =>
    execFileSync('git', args, { cwd: root, env: { ...userEnv, ...env }, stdio: 'pipe' })
      .toString()
      .trim();

  /** Commits everything, in a new repository if need be, and returns the commit's hash. */
  const commit = (message = 'Change', env = {}) => {
    git(['init', '--quiet', '--initial-branch=main']);
    git(['config', 'user.name', 'Test']);
    git(['config', 'user.email', 'test@example.invalid']);
    git(['add', '--all']);
    git(['commit', '--quiet', '--allow-empty', '--no-gpg-sign', '--message', message], env);
    return git(['rev-parse', 'HEAD']);
  };

  const exec = (command, args, { cwd = '.', env = {}, input = '' } = {}) =>
    new Promise((resolve) => {
      const options = { cwd: path(cwd), env: { ...userEnv, ...env }, maxBuffer: Infinity };
      const child = execFile(command, args, options, (error, stdout, stderr) =>
        resolve({ code: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
      );
      child.stdin.on('error', () => {}).end(input);
    });

  const cli = (args, options) => exec(process.execPath, [cliPath, ...args], options);

  /** `verify --json`, with its output parsed into `result`. */
  const verify = async (args, options) => {
    const run = await cli(['verify', ...args, '--json'], options);
    return { ...run, result: run.stdout ? JSON.parse(run.stdout) : undefined };
  };

  write(files);
  return {
    root,
    path,
    write,
    read: (name) => readFileSync(path(name), 'utf8'),
    git,
    commit,
    exec,
    cli,
    verify,
    remove: (name = '.') => rmSync(path(name), { recursive: true, force: true }),
  };
}

/** A scratch folder for the current test. */
export function workspace(files = {}) {
  const created = createWorkspace(files);
  onTestFinished(() => created.remove());
  return created;
}
