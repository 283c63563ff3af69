import { displayPath } from '../ledger/read.js';
import type { Examination } from '../review/examine.js';
import { awaitingApproval, listDoubts, listFindings } from '../review/listing.js';
import { needsApproval } from '../review/types.js';
import type { DefineCommand } from './command.js';
import {
  ledgersFrom,
  type SettingsFlags,
  settingsFrom,
  takeLedgers,
  takeReviewers,
} from './flags.js';
import { type AuthorFlags, authorFrom, takeAuthor } from './reviewing/author.js';
import { formatFinding, formatHeading, formatOutcome } from './reviewing/format.js';
import { examineAll } from './reviewing/selection.js';
import { openPrompt, walk } from './reviewing/walk.js';

type Flags = SettingsFlags & AuthorFlags & { json?: boolean; list?: boolean };

export const define: DefineCommand = (command, site) => {
  takeAuthor(takeReviewers(takeLedgers(command, site)))
    .option('--list', 'only list the findings, even on a terminal')
    .option('--json', 'print the findings as JSON')
    .action(async (paths: string[], flags: Flags) => {
      const { reviewers } = settingsFrom(flags, site);
      const examinations = await examineAll(await ledgersFrom(paths, site), reviewers);
      // Until the end, so that an interrupted walk never passes for a finished one.
      process.exitCode = 1;
      if (flags.json) console.log(formatJson(examinations));

      const outcomes: Examination[] = [];
      for (const [index, examination] of examinations.entries()) {
        if (index > 0 && !flags.json) console.log();
        outcomes.push(flags.json ? examination : await present(examination, flags, reviewers));
      }
      process.exitCode = Math.max(0, ...outcomes.map(exitCodeOf));
    });
};

async function present(
  examination: Examination,
  flags: Flags,
  reviewers: string[],
): Promise<Examination> {
  const { ledger, guards, doubt } = examination;
  console.log(formatHeading(examination));
  const isAttended = process.stdin.isTTY && process.stdout.isTTY && !process.env.CI && !flags.list;
  const canDecide = !doubt && (reviewers.length === 0 || flags.key !== undefined);

  let outcome = examination;
  if (isAttended && canDecide && awaitingApproval(guards).length > 0) {
    const reviewer = await authorFrom(flags, ledger.repo, reviewers);
    const { ask, close } = openPrompt();
    outcome = await walk(examination, ask, reviewer, reviewers).finally(close);
  } else {
    for (const finding of listFindings(guards)) console.log(`\n${formatFinding(finding)}`);
  }
  console.log(`\n${formatOutcome(outcome)}`);
  return outcome;
}

function exitCodeOf(examination: Examination): 0 | 1 {
  return awaitingApproval(examination.guards).length + listDoubts(examination).length > 0 ? 1 : 0;
}

function formatJson(examinations: Examination[]): string {
  const documents = examinations.map((examination) => ({
    ledger: displayPath(examination.ledger.path),
    id: examination.ledger.id,
    approved: examination.history.ofKind('approval').length > 0,
    problems: listDoubts(examination),
    findings: listFindings(examination.guards).map((finding) => ({
      ...finding,
      needsApproval: needsApproval(finding),
    })),
    exitCode: exitCodeOf(examination),
  }));
  return JSON.stringify(documents.length === 1 ? documents[0] : documents, undefined, 2);
}
