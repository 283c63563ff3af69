import { startFakeGitHub } from '../../test/support/fake-github.js';
import { MEDIUM, withOneFailure } from '../generate/plan.mjs';
import { projectOf } from '../generate/project.mjs';
import { junit, saveReport, shardsOf } from '../generate/reports.mjs';
import { interleave, timeVerify } from '../measure.mjs';
import { atEnd } from '../scratch.mjs';
import { count, time } from '../table.mjs';

export async function measure({ rounds = 3, sizes = [MEDIUM] }) {
  const rows = [];
  for (const size of sizes) {
    const project = projectOf(size);
    const github = await startFakeGitHub({ latency: 100 });
    atEnd(() => github.close());
    const run = github.addRun({ head_sha: project.head });
    for (const [index, shard] of shardsOf(withOneFailure(project.plan), 50).entries()) {
      github.addArtifact(run, `unit-${index}`, { 'junit.xml': junit(shard) });
      saveReport(project, `artifacts/${index}.xml`, junit(shard));
    }

    const fromGitHub = () =>
      timeVerify(project, 'github:ci.yml/unit-*', { dark: 1, env: github.env });
    const { cold, cached, local } = await interleave(rounds, {
      cold() {
        github.emptyCache();
        return fromGitHub();
      },
      cached: fromGitHub,
      local: () => timeVerify(project, 'reports/artifacts', { dark: 1 }),
    });
    rows.push({
      Cases: count(size.cases),
      Cold: time(cold),
      Cached: time(cached),
      'The same reports on disk': time(local),
    });
  }
  return { title: '`verify` on 50 artifacts, from a loopback GitHub with 100 ms latency', rows };
}
