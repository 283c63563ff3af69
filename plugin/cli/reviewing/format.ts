import picocolors from 'picocolors';
import { displayPath } from '../../ledger/read.js';
import type { Examination } from '../../review/examine.js';
import { awaitingApproval, type ListedFinding, listDoubts } from '../../review/listing.js';
import { describeFinding, needsApproval } from '../../review/types.js';
import { oneLine, plural } from '../../words.js';

const colors = picocolors.createColors(Boolean(process.stdout.isTTY) && !process.env.NO_COLOR);

export function formatHeading(examination: Examination): string {
  const doubts = listDoubts(examination).map(({ detail, remedy, losses }) =>
    colors.red(oneLine(`${losses?.join(', ') ?? 'Every loss'}: ${detail}. ${remedy}`)),
  );
  return [`Ledger: ${oneLine(displayPath(examination.ledger.path))}`, ...doubts].join('\n');
}

/** A finding on one line. */
export function summarise(finding: ListedFinding): string {
  const { severity, losses } = finding;
  const tone = {
    CRITICAL: colors.red,
    SUSPICIOUS: colors.yellow,
    LOW: colors.dim,
    SAFE: colors.dim,
  };
  return `${tone[severity](severity)}  ${oneLine(`${losses.join(', ')}: ${describeFinding(finding)}`)}`;
}

export function formatFinding(finding: ListedFinding): string {
  const { id, rule, excerpt, rejected } = finding;
  const marked = (mark: string, code = ''): string[] =>
    code ? code.split('\n').map((line) => `  ${mark} ${oneLine(line.replaceAll('\t', '  '))}`) : [];
  return [
    summarise(finding),
    colors.dim(`  ${rule} ${id}${needsApproval(finding) ? '' : ', needs no approval'}`),
    ...marked('-', excerpt?.before).map(colors.red),
    ...marked('+', excerpt?.after).map(colors.green),
    ...(rejected
      ? [oneLine(`  Rejected by ${rejected.by} on ${rejected.at.slice(0, 10)}: ${rejected.reason}`)]
      : []),
  ].join('\n');
}

export function formatOutcome(examination: Examination): string {
  const { guards, history } = examination;
  const waiting = awaitingApproval(guards).length;
  if (waiting > 0)
    return colors.bold(`${plural(waiting, 'finding awaits', 'findings await')} approval.`);
  if (listDoubts(examination).length > 0) return colors.bold('The ledger awaits approval.');
  if (history.ofKind('approval').length === 0) {
    return 'It has never been approved, so there is nothing to compare with. Start with "ledgerlight approve".';
  }
  const fresh = guards.filter(({ approved }) => !approved).length;
  const advice = ` Approve again to protect ${plural(fresh, 'new loss or test', 'new losses and tests')}.`;
  return `Nothing awaits approval.${fresh > 0 ? advice : ''}`;
}

export function formatWritten(path: string): string {
  return `Wrote ${oneLine(displayPath(path))}. Commit it.`;
}
