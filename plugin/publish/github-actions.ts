import { appendFile, stat } from 'node:fs/promises';
import { describeClaim } from '../ledger/claims.js';
import { relativePath } from '../repo/paths.js';
import { worstFirst } from '../verdict/summary.js';
import type { LedgerResult, LossResult } from '../verdict/types.js';
import { oneLine } from '../words.js';
import { formatTally } from './terminal.js';

/** GitHub drops the whole of a step's summary once it passes this. */
const SUMMARY_BYTES = 1024 * 1024;
const CUT_SHORT = '\nThe rest does not fit in a job summary: see the log.\n';

export interface Gated {
  result: LedgerResult;
  /** A private ledger gives away only its losses' ids and verdicts. */
  private: boolean;
}

/** Under GitHub Actions, annotates what is dark and writes the job summary. */
export async function reportToGitHubActions(ledgers: Gated[]): Promise<void> {
  const { GITHUB_ACTIONS, GITHUB_STEP_SUMMARY } = process.env;
  if (GITHUB_ACTIONS !== 'true') return;

  // GitHub shows ten errors a step, so the worst go first.
  const annotations = ledgers
    .flatMap((ledger) => ledger.result.losses.map((loss) => ({ ledger, loss })))
    .sort((a, b) => worstFirst(a.loss, b.loss))
    .flatMap(({ ledger, loss }) => annotate(loss, ledger));
  // The runner reads commands from both streams, and standard output may be reserved for JSON.
  process.stderr.write(annotations.join(''));

  if (!GITHUB_STEP_SUMMARY) return;
  await appendSummary(GITHUB_STEP_SUMMARY, ledgers.flatMap(summaryLines)).catch(() => {
    // A container may be handed the job's variables without its files. The gate still stands.
    process.stderr.write(command('warning', {}, 'The job summary could not be written.'));
  });
}

function annotate(loss: LossResult, { result, private: isPrivate }: Gated): string[] {
  if (loss.verdict === 'LIT') return [];
  const level = loss.passes ? 'warning' : 'error';
  if (isPrivate)
    return [command(level, { title: 'Private ledger' }, `${loss.loss}: ${state(loss)}`)];

  const file = relativePath(process.env.GITHUB_WORKSPACE ?? process.cwd(), result.ledger.path);
  const title = `${loss.loss}${loss.passes ? ' (accepted)' : ''}: ${loss.title}`;
  const at = (line: number, ...message: (string | undefined)[]): string =>
    command(level, { file, line, title }, ...message);

  const darkClaims = loss.claims.filter(({ verdict }) => verdict !== 'LIT');
  // A loss may also be dark for its proof or review, or for having no claims.
  const isHeadlinedByClaim = darkClaims.some(
    ({ verdict, detail }) => loss.headline === `${verdict}: ${detail}`,
  );
  return [
    ...(isHeadlinedByClaim ? [] : [at(loss.line, loss.headline, loss.remedy)]),
    ...darkClaims.map(({ claim, verdict, detail, remedy }) =>
      at(claim.line, `${verdict}: ${detail}`, describeClaim(claim), remedy),
    ),
  ];
}

function command(
  level: string,
  properties: Record<string, string | number>,
  ...lines: (string | undefined)[]
): string {
  const pairs = Object.entries(properties).map(
    ([key, value]) => `${key}=${oneLine(`${value}`).replace(/[%:,]/g, encodeURIComponent)}`,
  );
  const message = lines.flatMap((line) => (line ? oneLine(line).replaceAll('%', '%25') : []));
  return `::${level} ${pairs.join(',')}::${message.join('%0A')}\n`;
}

function summaryLines({ result, private: isPrivate }: Gated): string[] {
  const heading = isPrivate ? 'Private ledger' : `Loss ledger: ${asText(result.ledger.id)}`;
  const columns = isPrivate ? ['Loss', 'Verdict'] : ['Loss', 'Verdict', 'Outcome', 'Why', 'Remedy'];
  const rows = result.losses
    .toSorted(worstFirst)
    .map((loss) => [loss.loss, state(loss), loss.title, loss.headline, loss.remedy ?? ''])
    .map((cells) => cells.slice(0, columns.length).map(asText));
  const table = [columns, columns.map(() => '---'), ...rows];
  return [
    `\n### ${heading}\n\n${formatTally(result.summary)}\n\n`,
    ...table.map((cells) => `| ${cells.join(' | ')} |\n`),
  ];
}

function state({ verdict, passes }: LossResult): string {
  return verdict !== 'LIT' && passes ? `${verdict} (accepted)` : verdict;
}

/** Keeps a title from becoming a link, an image, a tag, a formula or another column. */
function asText(text: string): string {
  return oneLine(text).replace(/[\\`*_~[\]<>|&$#]/g, '\\$&');
}

async function appendSummary(path: string, lines: string[]): Promise<void> {
  const taken = (await stat(path).catch(() => undefined))?.size ?? 0;
  let room = SUMMARY_BYTES - taken - CUT_SHORT.length;
  if (room < 0) return;
  const fitting = lines.filter((line) => {
    room -= Buffer.byteLength(line);
    return room >= 0;
  });
  await appendFile(path, fitting.join('') + (fitting.length < lines.length ? CUT_SHORT : ''));
}
