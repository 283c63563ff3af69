import { LARGE, SIZES, withOneFailure } from '../generate/plan.mjs';
import { projectOf } from '../generate/project.mjs';
import { junit, saveReport } from '../generate/reports.mjs';
import { interleave } from '../measure.mjs';
import { checkBuild, createSite, timeBuild } from '../site.mjs';
import { count, ratio, timeAndMemory } from '../table.mjs';

export async function measure({ rounds, sizes = SIZES }) {
  const rows = [];
  for (const size of sizes) {
    const project = projectOf(size);
    const options = { reports: { unit: '../../reports/build.xml' }, onDark: 'warn' };
    const bare = createSite(project, 'bare');
    const ours = createSite(project, 'ours', options);

    // A warm build follows a changed report, so one that kept old verdicts fails here.
    const timeOurs = async ({ cold }) => {
      const tests = cold ? project.plan.tests : withOneFailure(project.plan);
      saveReport(project, 'build.xml', junit(tests));
      const run = await timeBuild(ours, { cold });
      checkBuild(ours, project, { dark: cold ? 0 : 1 });
      return run;
    };
    const runs = await interleave(rounds ?? (size === LARGE ? 1 : 3), {
      coldBare: () => timeBuild(bare, { cold: true }),
      coldOurs: () => timeOurs({ cold: true }),
      warmBare: () => timeBuild(bare),
      warmOurs: () => timeOurs({ cold: false }),
    });
    for (const cache of ['cold', 'warm']) {
      rows.push({
        Losses: count(size.losses),
        Cache: cache,
        'Without the plugin': timeAndMemory(runs[`${cache}Bare`]),
        'With it, pages and cards included': timeAndMemory(runs[`${cache}Ours`]),
        Ratio: ratio(runs[`${cache}Ours`], runs[`${cache}Bare`]),
      });
    }
  }
  return { title: 'Site builds with Rspack', rows };
}
