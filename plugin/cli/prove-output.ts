import picocolors from 'picocolors';
import { displayPath } from '../ledger/read.js';
import type { Outcome } from '../replay/outcomes.js';
import type { ProveListener, TrialResult } from '../replay/prove.js';
import type { Trial } from '../replay/select.js';
import { oneLine, plural } from '../words.js';

const OUTPUT_LINES = 12;
const CLEAR_LINE = '\r\u001b[K';

/** Prints each outcome as it comes and, on a terminal, what is running now. */
export function printer(total: number, { json }: { json?: boolean }): ProveListener {
  const { stderr } = process;
  let done = 0;
  const progress = (text: string): void => {
    if (!stderr.isTTY) return;
    stderr.write(CLEAR_LINE + oneLine(text).slice(0, (stderr.columns || 80) - 1));
  };
  return {
    warn: (warning) => console.error(oneLine(`warning: ${warning}`)),
    running({ loss, defect }, runner, isBaseline) {
      const what = isBaseline ? 'unbroken' : `with "${defect.name}"`;
      progress(`[${done + 1}/${total}] ${loss.id}: running ${runner} ${what}`);
    },
    settled(trial, outcome) {
      done += 1;
      progress('');
      if (!json) console.log(outcomeLines(trial, outcome).join('\n'));
    },
  };
}

export function formatSummary(results: TrialResult[]): string {
  if (results.length === 0) return 'No break to replay this time.';
  const { total, caught, missed, inconclusive } = tally(results);
  return [
    `\n${plural(total, 'break')}: ${caught} caught, ${missed} missed, ${inconclusive} inconclusive.`,
    `Commit the ${plural(total, 'new record')} in .ledgerlight/proofs.`,
  ].join('\n');
}

export function formatJson(results: TrialResult[], exitCode: number): string {
  const outcomes = results.map(({ trial: { ledger, loss, defect }, outcome, record }) => ({
    ledger: displayPath(ledger.path),
    loss: loss.id,
    name: defect.name,
    file: defect.file,
    line: defect.line,
    ...outcome,
    output: outcome.output && lastLines(outcome.output).join('\n'),
    record: displayPath(record),
  }));
  return JSON.stringify({ outcomes, summary: tally(results), exitCode }, undefined, 2);
}

function tally(results: TrialResult[]): Record<Outcome['outcome'] | 'total', number> {
  const counts = { total: results.length, caught: 0, missed: 0, inconclusive: 0 };
  for (const { outcome } of results) counts[outcome.outcome] += 1;
  return counts;
}

function outcomeLines({ ledger, loss, defect }: Trial, result: Outcome): string[] {
  const { outcome, detail, remedy, output = '' } = result;
  const colors = picocolors.createColors(Boolean(process.stdout.isTTY) && !process.env.NO_COLOR);
  const tone = { caught: colors.green, missed: colors.red, inconclusive: colors.yellow }[outcome];
  const lamp = { caught: '●', missed: '○', inconclusive: '◌' }[outcome];
  const place = outcome === 'caught' ? '' : `${displayPath(ledger.path)}:${defect.line}: `;
  return [
    `${tone(`${lamp} ${colors.bold(loss.id)}  ${outcome}`)}  ${oneLine(defect.name)}`,
    `  ${oneLine(place + detail)}`,
    ...(remedy ? [`  ${colors.bold('Remedy:')} ${remedy}`] : []),
    // The bar keeps a CI log from reading the runner's lines as its own commands.
    ...lastLines(output).map((line) => colors.dim(`  | ${oneLine(line)}`)),
  ];
}

function lastLines(output: string): string[] {
  return output
    .split(/\r?\n/)
    .filter((line) => line.trim())
    .slice(-OUTPUT_LINES)
    .map((line) => line.slice(0, 300));
}
