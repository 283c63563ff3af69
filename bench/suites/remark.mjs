import { SIZES } from '../generate/plan.mjs';
import { projectOf } from '../generate/project.mjs';
import { junit, saveReport } from '../generate/reports.mjs';
import { inProject, interleave, timeNode } from '../measure.mjs';
import { checkPanels } from '../site.mjs';
import { describeSize, ratio, timeAndMemory } from '../table.mjs';

export async function measure({ rounds = 3, sizes = SIZES }) {
  const rows = [];
  for (const size of sizes) {
    const project = projectOf(size);
    const report = saveReport(project, 'remark.xml', junit(project.plan.tests));
    const args = [inProject('bench/render-markdown.mjs'), ...project.ledgers];
    const { bare, ours } = await interleave(rounds, {
      bare: () => timeNode(args, { cwd: project.root }),
      async ours() {
        const run = await timeNode([...args, report], { cwd: project.root });
        checkPanels(run.stdout, project.plan, { dark: 0 });
        return run;
      },
    });
    rows.push({
      'Losses / test files / cases': describeSize(size),
      'Without the plugin': timeAndMemory(bare),
      'With it': timeAndMemory(ours),
      Ratio: ratio(ours, bare),
    });
  }
  return { title: 'Markdown to HTML in a plain unified pipeline', rows };
}
