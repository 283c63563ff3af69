import { MEDIUM, withOneFailure } from '../generate/plan.mjs';
import { projectOf } from '../generate/project.mjs';
import { junit, saveReport, shardsOf } from '../generate/reports.mjs';
import { interleave, timeVerify } from '../measure.mjs';
import { timeAndMemory } from '../table.mjs';

const LOG_LINE = '12:00:00.000 DEBUG gateway: POST /entries -&gt; 200 in 3 ms\n';

const oneReport = (project, tests) => saveReport(project, 'shape.xml', junit(tests));

function noisyReport(project, tests) {
  const lines = Math.ceil((300 * 2 ** 20) / MEDIUM.cases / LOG_LINE.length);
  return saveReport(project, 'noisy.xml', junit(tests, LOG_LINE.repeat(lines)));
}

function reportPerFile(project, tests) {
  for (const [index, shard] of shardsOf(tests, tests.length).entries()) {
    saveReport(project, `shards/${index}.xml`, junit(shard));
  }
  return 'reports/shards';
}

const SHAPES = [
  { name: 'For comparison: 200 losses, 20,000 cases', shape: MEDIUM },
  {
    name: 'The same with 300 MB of captured output, in a 512 MB heap',
    shape: MEDIUM,
    save: noisyReport,
    heap: 512,
  },
  { name: 'The same in 100 ledgers', shape: { ...MEDIUM, ledgers: 100 } },
  {
    name: 'The same in 5,000 small reports',
    shape: { ...MEDIUM, files: 5000 },
    save: reportPerFile,
  },
  {
    name: 'One loss on two test files of 10,000 cases',
    shape: { losses: 1, files: 2, cases: 20_000 },
  },
  {
    name: '1,000 commit claims over 50,000 commits',
    shape: { losses: 1000, files: 2000, cases: 2000, commits: 50_000 },
  },
];

export async function measure({ rounds = 3 }) {
  const contenders = SHAPES.map(({ name, shape, save = oneReport, heap }) => {
    const project = projectOf(shape);
    const source = save(project, withOneFailure(project.plan));
    return [name, () => timeVerify(project, source, { dark: 1, heap })];
  });
  const runs = await interleave(rounds, Object.fromEntries(contenders));
  const rows = SHAPES.map(({ name }) => ({ Shape: name, '`verify`': timeAndMemory(runs[name]) }));
  return { title: 'Odd shapes', rows };
}
