/**
 * Kills a process that leads its own group, and everything under it: browsers and dev servers
 * often start groups of their own. The watchdog runs this function's text, so it imports nothing.
 */
export function endProcessTree(leader: number): void {
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(leader), '/t', '/f'], { windowsHide: true });
    return;
  }

  const listing = spawnSync('ps', ['-A', '-o', 'pid=', '-o', 'ppid=', '-o', 'pgid=']).stdout ?? '';
  const rows = String(listing)
    .trim()
    .split('\n')
    .map((row) => row.trim().split(/\s+/).map(Number));
  const tree = new Set([leader]);
  for (const member of tree) {
    for (const [pid, parent, group] of rows) {
      if (pid && (parent === member || group === member)) tree.add(pid);
    }
  }
  // The group comes first, and is all there is to go by on a system without `ps`.
  for (const target of [-leader, ...tree]) {
    try {
      process.kill(target, 'SIGKILL');
    } catch {
      // It has ended already.
    }
  }
}
