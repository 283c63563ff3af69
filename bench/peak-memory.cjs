// Preloaded into each timed process, to report its peak memory in kilobytes on descriptor 3.
const { readFileSync, writeSync } = require('node:fs');

// On Linux, maxRSS starts at the size of the parent that forked this process.
const peak = () =>
  process.platform === 'linux'
    ? /VmHWM:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1]
    : process.resourceUsage().maxRSS;

// Forked children would inherit the flag that loads this file.
process.execArgv = process.execArgv.filter((flag) => !flag.includes(__filename));
if (require('node:worker_threads').isMainThread)
  process.on('exit', () => writeSync(3, `${peak()}`));
