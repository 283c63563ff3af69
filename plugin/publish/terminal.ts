import picocolors from 'picocolors';
import type { ProjectSummary } from '../evidence/types.js';
import type { Reason } from '../judgement.js';
import { describeClaim } from '../ledger/claims.js';
import { displayPath } from '../ledger/read.js';
import { worstFirst } from '../verdict/summary.js';
import type { ClaimResult, LedgerResult, LossResult, Tally } from '../verdict/types.js';
import { oneLine, plural } from '../words.js';
import { minuteOf } from './captions.js';

type Colors = ReturnType<typeof picocolors.createColors>;

export interface TextOptions {
  /** The stream that the text is for: only a terminal gets colour. */
  stream: { isTTY?: boolean };
  /** Leave out what the gate lets through. */
  onlyFailing?: boolean;
}

const LAMPS = { LIT: '●', 'DARK-IN-PRACTICE': '○', UNCLAIMED: '◌' };

export function formatResult(result: LedgerResult, { stream, onlyFailing }: TextOptions): string {
  const colors = picocolors.createColors(Boolean(stream.isTTY) && !process.env.NO_COLOR);
  const name = oneLine(displayPath(result.ledger.path));
  const commit = result.commit ? ` at ${result.commit.slice(0, 7)}` : '';
  const projects = result.projects.flatMap(projectLines).map(oneLine);
  const heading = [
    `Ledger:   ${name}`,
    `Repo:     ${oneLine(result.ledger.repo)}${commit}`,
    `Projects: ${projects.join('\n          ') || 'none'}`,
  ];
  const losses = result.losses
    .filter(({ passes }) => !(onlyFailing && passes))
    .sort(worstFirst)
    .map((loss) => lossLines(loss, name, colors));
  const notes = result.notes.map((note) => colors.dim(`Note: ${oneLine(note)}`));

  return [heading, ...losses, notes, [colors.bold(formatTally(result.summary))]]
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

export function formatTally({ total, lit, dark, unclaimed }: Tally): string {
  return `${plural(total, 'loss', 'losses')}: ${lit} lit, ${dark} dark-in-practice, ${unclaimed} unclaimed.`;
}

/** What belongs on stderr: each ledger's warnings. */
export function formatWarnings(results: LedgerResult[]): string[] {
  return results.flatMap(({ ledger }) =>
    ledger.warnings.map((warning) => oneLine(`${displayPath(ledger.path)}: warning: ${warning}`)),
  );
}

export function formatVanished({ detail, remedy }: Reason): string {
  return oneLine(`WEAKENED: ${detail}. ${remedy}`);
}

function projectLines(project: ProjectSummary): string[] {
  const { name, problem, reports, formats, run } = project;
  if (problem) return [`${name}: ${problem.detail}`];
  const facts = [
    `${plural(reports, 'report')} (${formats.join(', ')})`,
    run?.startedAt && `ran ${minuteOf(run.startedAt)}`,
    run?.commit && `for commit ${run.commit.slice(0, 7)}`,
  ];
  return [
    `${name}: ${facts.filter(Boolean).join(', ')}`,
    ...(run?.provenance ? [`  ${run.provenance.runUrl}`] : []),
  ];
}

function lossLines(loss: LossResult, ledgerName: string, colors: Colors): string[] {
  const { verdict, accepted, proof } = loss;
  const darkTone = loss.passes ? colors.yellow : colors.red;
  const tone = verdict === 'LIT' ? colors.green : darkTone;
  const lines = [
    `${tone(`${LAMPS[verdict]} ${colors.bold(loss.loss)}  ${verdict}`)}  ${oneLine(loss.title)}`.trimEnd(),
  ];
  if (loss.headline) lines.push(`  ${ledgerName}:${loss.line}: ${oneLine(loss.headline)}`);
  if (loss.remedy) lines.push(`  ${colors.bold('Remedy:')} ${oneLine(loss.remedy)}`);
  if (accepted) {
    const { holds, until, reason } = accepted;
    const state = holds
      ? `Accepted until ${until}`
      : `Its acceptance (until ${until}) does not cover this`;
    lines.push(`  ${state}: ${oneLine(reason)}`);
  }
  if (proof?.defects.length) lines.push(`  Proof: ${proof.status}`);
  return [...lines, ...loss.claims.map((claim) => claimLine(claim, colors))];
}

function claimLine({ claim, verdict, detail }: ClaimResult, colors: Colors): string {
  const tone = verdict === 'LIT' ? colors.green : colors.red;
  return `    ${tone(verdict.padEnd(10))}  ${oneLine(describeClaim(claim))}${colors.dim(`: ${oneLine(detail)}`)}`;
}
