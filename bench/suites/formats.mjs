import { statSync } from 'node:fs';
import { join } from 'node:path';
import { LARGE, withOneFailure } from '../generate/plan.mjs';
import { projectOf } from '../generate/project.mjs';
import { FORMATS, saveReport } from '../generate/reports.mjs';
import { interleave, timeVerify } from '../measure.mjs';
import { count, ratio, timeAndMemory } from '../table.mjs';

export async function measure({ rounds = 3, sizes = [LARGE] }) {
  const rows = [];
  for (const size of sizes) {
    const reports = FORMATS.map(({ name, file, write, language }) => {
      const project = projectOf({ ...size, language });
      return {
        name,
        project,
        path: saveReport(project, file, write(withOneFailure(project.plan))),
      };
    });
    const contenders = reports.map(({ name, project, path }) => [
      name,
      () => timeVerify(project, path, { dark: 1 }),
    ]);
    const runs = await interleave(rounds, Object.fromEntries(contenders));
    for (const { name, project, path } of reports) {
      rows.push({
        Format: name,
        Cases: count(size.cases),
        Report: `${(statSync(join(project.root, path)).size / 2 ** 20).toFixed(1)} MB`,
        '`verify`': timeAndMemory(runs[name]),
        'Against JUnit': ratio(runs[name], runs['JUnit XML']),
      });
    }
  }
  return { title: 'Report formats', rows };
}
