import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { SIZES } from '../generate/plan.mjs';
import { projectOf } from '../generate/project.mjs';
import { junit, saveReport } from '../generate/reports.mjs';
import { CLI, interleave, timeNode, timeVerify } from '../measure.mjs';
import { scratchFolder } from '../scratch.mjs';
import { describeSize, ratio, time } from '../table.mjs';

export async function measure({ rounds, sizes = SIZES }) {
  const rows = [];
  for (const size of sizes) {
    const project = projectOf(size);
    const report = saveReport(project, 'approval.xml', junit(project.plan.tests));
    const args = [CLI, 'approve', ...project.ledgers, '--reason', 'Read and agreed'];
    const approving = await timeNode(args, { cwd: project.root });

    const records = join(project.root, '.ledgerlight');
    const setAside = join(scratchFolder(), 'records');
    renameSync(records, setAside);
    const { without, approved } = await interleave(rounds ?? size.rounds, {
      without: () => timeVerify(project, report),
      approved() {
        renameSync(setAside, records);
        return timeVerify(project, report).finally(() => renameSync(records, setAside));
      },
    });
    rows.push({
      'Losses / test files / cases': describeSize(size),
      '`verify`, never approved': time(without),
      'Approved and unchanged': time(approved),
      Ratio: ratio(approved, without),
      '`approve` itself, once': time(approving),
    });
  }
  return { title: 'What an approval adds to `verify`', rows };
}
