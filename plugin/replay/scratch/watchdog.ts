import { spawn } from 'node:child_process';
import { endProcessTree } from './process-tree.js';

/** A second process that tidies up if this one dies, which no handler can do after SIGKILL. */
export interface Watchdog {
  /** Names the process to end in that case; nothing when none is running. */
  watch(pid: number | undefined): void;
  dismiss(): void;
}

// The system closes its input when we die, however we die.
const SCRIPT = `
  let pids = '';
  process.stdin.on('data', (chunk) => { pids += chunk; }).on('close', () => {
    const running = Number(pids.trim().split(' ').at(-1));
    if (running) (${endProcessTree})(running);
    require('node:fs').rmSync(process.argv[1], { recursive: true, force: true, maxRetries: 5 });
  });`;

export function startWatchdog(scratchFolder: string): Watchdog {
  const { NODE_OPTIONS, ...env } = process.env;
  const child = spawn(process.execPath, ['--input-type=commonjs', '-e', SCRIPT, scratchFolder], {
    env,
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
    windowsHide: true,
  });
  // Without it the work is still right, and a later run removes what this one leaves.
  child.on('error', () => {}).stdin.on('error', () => {});
  return {
    watch: (pid) => child.stdin.write(`${pid ?? 0} `),
    dismiss: () => child.kill('SIGKILL'),
  };
}
