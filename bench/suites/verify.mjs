import { SIZES, withOneFailure } from '../generate/plan.mjs';
import { projectOf } from '../generate/project.mjs';
import { junit, saveReport } from '../generate/reports.mjs';
import { interleave, timeNode, timeVerify } from '../measure.mjs';
import { describeSize, ratio, timeAndMemory } from '../table.mjs';

const { ALLURE_CLI, ALLURE_NODE } = process.env;
const ALLURE_CONFIG = 'export default { qualityGate: { rules: [{ maxFailures: 0 }] } };\n';

function timeAllure(project, folder, exitCode) {
  const config = saveReport(project, 'allurerc.mjs', ALLURE_CONFIG);
  const args = [ALLURE_CLI, 'quality-gate', folder, '--config', config];
  return timeNode(args, { cwd: project.root, node: ALLURE_NODE, exitCode });
}

export async function measure({ rounds, sizes = SIZES }) {
  const rows = [];
  for (const size of [...sizes, ...sizes.map((size) => ({ ...size, language: 'aliased' }))]) {
    const project = projectOf(size);
    const passing = saveReport(project, 'passing/junit.xml', junit(project.plan.tests));
    const failing = saveReport(project, 'failing/junit.xml', junit(withOneFailure(project.plan)));

    // The warm-up also shows that each gate notices one failure among all those cases.
    await timeVerify(project, failing, { dark: 1 });
    if (ALLURE_CLI) await timeAllure(project, 'reports/failing', 1);

    const { ours, allure } = await interleave(rounds ?? size.rounds, {
      ours: () => timeVerify(project, passing),
      allure: ALLURE_CLI && (() => timeAllure(project, 'reports/passing', 0)),
    });
    rows.push({
      'Losses / test files / cases': describeSize(size),
      'Cited tests': size.language ? 'Parsed' : 'Plain',
      '`verify`': timeAndMemory(ours),
      ...(allure && {
        "Allure's gate": timeAndMemory(allure),
        'Times faster': ratio(allure, ours),
        'Share of its memory': ratio(ours, allure, 'megabytes'),
      }),
    });
  }
  const note = ALLURE_CLI ? '' : "Set ALLURE_CLI to compare with Allure 3's quality gate.";
  return { title: '`verify` on a JUnit report', rows, note };
}
