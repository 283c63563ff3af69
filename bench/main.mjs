import { existsSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { SIZES } from './generate/plan.mjs';
import { CLI } from './measure.mjs';
import { cleanUp } from './scratch.mjs';
import { formatTable } from './table.mjs';

/** Each is a file in `suites/` whose `measure(options)` gives one table. */
const SUITES = [
  'verify',
  'formats',
  'shapes',
  'artifacts',
  'approval',
  'commands',
  'prove',
  'remark',
  'build',
  'dev',
  'board',
];

const USAGE = `Usage: npm run bench -- [suite...] [--rounds <n>] [--losses <n>]...

Suites:    ${SUITES.join(', ')} (default: all)
--rounds   timed runs of each contender (default: 1 to 9, by how long one takes)
--losses   sizes in place of each suite's own: ${SIZES.map(({ losses }) => losses).join(', ')}

ALLURE_CLI   the cli.js of an installed "allure" package, to compare with its quality gate
ALLURE_NODE  the Node 22 or later that runs it (default: this one)
CHROMIUM     the browser for the board (default: chromium on PATH)`;

function refuse(problem) {
  console.error(`${problem}\n\n${USAGE}`);
  process.exit(2);
}

function readArguments() {
  const options = { rounds: { type: 'string' }, losses: { type: 'string', multiple: true } };
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    refuse(error.message);
  }
}

function sizeOf(losses) {
  return (
    SIZES.find((size) => `${size.losses}` === losses) ?? refuse(`No size has ${losses} losses.`)
  );
}

const { values, positionals } = readArguments();
for (const name of positionals) if (!SUITES.includes(name)) refuse(`No suite is named "${name}".`);
if (!/^[1-9]\d*$/.test(values.rounds ?? '1')) refuse('--rounds takes a whole number from 1.');
if (!existsSync(CLI)) refuse('Run "npm run build" first.');
const chosen = {
  rounds: values.rounds && Number(values.rounds),
  sizes: values.losses?.map(sizeOf),
};

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => cleanUp().finally(() => process.exit(130)));
}

const machine = `${availableParallelism()} cores of ${cpus()[0]?.model}`;
console.log(`Node ${process.versions.node}, ${process.platform}, ${machine}. Figures are medians.`);
try {
  for (const name of positionals.length > 0 ? positionals : SUITES) {
    const { measure } = await import(`./suites/${name}.mjs`);
    console.log(`\n${formatTable(await measure(chosen))}`);
  }
} finally {
  await cleanUp();
}
