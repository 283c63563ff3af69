import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MEDIUM, SMALL } from '../generate/plan.mjs';
import { createProject } from '../generate/project.mjs';
import { junit, saveReport } from '../generate/reports.mjs';
import { CLI, interleave, timeNode, timeVerify } from '../measure.mjs';
import { scratchFolder, writeFiles } from '../scratch.mjs';
import { count, timeAndMemory } from '../table.mjs';

/** In the order of a story: each command finds the repo as the one before it left it. */
function commandsFor(project) {
  const { root, git, ledgers, plan } = project;
  const cli = (args, exitCode) => timeNode([CLI, ...args], { cwd: root, exitCode });
  const report = saveReport(project, 'commands.xml', junit(plan.tests));
  const decide = (command) => cli([command, ...ledgers, '--reason', 'Read in full']);
  const [{ path }] = plan.tests;

  return {
    'Node alone': () => timeNode(['--eval', '']),
    '`--help`': () => cli(['--help']),
    '`verify`': () => timeVerify(project, report),
    '`verify --json`': () => timeVerify(project, report, { flags: ['--json'] }),
    '`run`': () => cli(['run', 'lint', '--out', 'reports/lint.json', '--', 'git', '--version']),
    '`keygen`': () => cli(['keygen', join(scratchFolder(), 'reviewer.key')]),
    '`approve`': () => decide('approve'),
    '`review`, nothing changed': () => cli(['review', ...ledgers]),
    '`review`, one case skipped'() {
      const weakened = readFileSync(join(root, path), 'utf8').replace(' it(', ' it.skip(');
      writeFiles(root, { [path]: weakened });
      return cli(['review', ...ledgers], 1);
    },
    '`reject`': () => decide('reject'),
    async '`init`'() {
      const run = await cli(['init']);
      git(['reset', '--quiet', '--hard']);
      git(['clean', '--quiet', '--force', '-d']);
      saveReport(project, 'commands.xml', junit(plan.tests));
      return run;
    },
  };
}

export async function measure({ rounds = 3, sizes = [SMALL, MEDIUM] }) {
  const rows = new Map();
  for (const size of sizes) {
    const runs = await interleave(rounds, commandsFor(createProject(size)));
    for (const [name, run] of Object.entries(runs)) {
      const row = rows.get(name) ?? { Command: name };
      rows.set(name, { ...row, [`${count(size.losses)} losses`]: timeAndMemory(run) });
    }
  }
  return { title: 'Commands', rows: [...rows.values()] };
}
