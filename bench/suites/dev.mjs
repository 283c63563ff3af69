import { setTimeout as sleep } from 'node:timers/promises';
import { MEDIUM, withOneFailure } from '../generate/plan.mjs';
import { projectOf } from '../generate/project.mjs';
import { junit, saveReport } from '../generate/reports.mjs';
import { interleave, timeAction } from '../measure.mjs';
import { createSite, startServer } from '../site.mjs';
import { count, time } from '../table.mjs';

export async function measure({ rounds = 5, sizes = [MEDIUM] }) {
  const rows = [];
  for (const size of sizes) {
    const project = projectOf(size);
    saveReport(project, 'dev.xml', junit(project.plan.tests));
    const site = createSite(project, 'dev', { reports: { unit: '../../reports/dev.xml' } });
    const server = await startServer(site, 'start');
    const start = await timeAction(() => server.untilSiteIs('lit'));

    const timeChange = async (tests, word) => {
      // Lets the last rebuild end, and lands anywhere in the watcher's polling interval.
      await sleep(1000 + 500 * Math.random());
      saveReport(project, 'dev.xml', junit(tests));
      return timeAction(() => server.untilSiteIs(word));
    };
    const { toDark, toLit } = await interleave(rounds, {
      toDark: () => timeChange(withOneFailure(project.plan), 'dark'),
      toLit: () => timeChange(project.plan.tests, 'lit'),
    });
    await server.stop();
    rows.push({
      Losses: count(size.losses),
      'Start, once': time(start),
      'Lit to dark': time(toDark),
      'Dark to lit': time(toLit),
    });
  }
  return { title: 'The dev server, from a written report to the served verdict', rows };
}
