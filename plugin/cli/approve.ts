import { basename, dirname, resolve } from 'node:path';
import { Option } from 'commander';
import { InputError } from '../errors.js';
import { displayPath, readLedger } from '../ledger/read.js';
import { approvalOf, retirementOf } from '../review/decide.js';
import type { Examination, Guard } from '../review/examine.js';
import { awaitingApproval } from '../review/listing.js';
import { recordNames, reviewFolder } from '../review/records/folders.js';
import { History } from '../review/records/history.js';
import { readReviewers } from '../review/records/keys.js';
import { writeRecord } from '../review/records/store.js';
import { oneLine, plural } from '../words.js';
import type { DefineCommand } from './command.js';
import {
  ledgersFrom,
  type SettingsFlags,
  settingsFrom,
  takeLedgers,
  takeReviewers,
} from './flags.js';
import { type AuthorFlags, authorFrom, takeAuthor, takeReason } from './reviewing/author.js';
import { formatFinding, formatWritten, summarise } from './reviewing/format.js';
import {
  examineAll,
  type SelectionFlags,
  selectedGuards,
  takeSelection,
} from './reviewing/selection.js';

type Flags = SettingsFlags &
  SelectionFlags &
  AuthorFlags & { reason: string; overrule?: boolean; retire?: boolean };

export const define: DefineCommand = (command, site) => {
  takeReviewers(takeAuthor(takeSelection(takeReason(takeLedgers(command, site)))))
    .option('--overrule', 'approve findings that were rejected, too')
    .addOption(
      new Option(
        '--retire',
        'approve the removal of a whole ledger; name its review folder if it is already gone',
      ).conflicts(['loss', 'file']),
    )
    .action(async (paths: string[], flags: Flags) => {
      const { reviewers } = settingsFrom(flags, site);
      if (flags.retire) return retire(paths, flags, reviewers);

      const examinations = await examineAll(await ledgersFrom(paths, site), reviewers);
      const selected = selectedGuards(examinations, flags);
      // Every refusal comes before the first record is written.
      const writes = await Promise.all(
        examinations.map((it) => prepare(it, selected, flags, reviewers)),
      );
      for (const write of writes) write();
    });
};

async function prepare(
  examination: Examination,
  selected: Guard[] | undefined,
  flags: Flags,
  reviewers: string[],
): Promise<() => void> {
  const { ledger, guards, history } = examination;
  const name = oneLine(displayPath(ledger.path));
  const findings = awaitingApproval(selected ?? guards);
  const rejected = findings.filter((finding) => finding.rejected);
  if (rejected.length > 0 && !flags.overrule) {
    const advice = 'Undo the change, approve the rest with --loss or --file, or give --overrule.';
    const listed = rejected.map(formatFinding).join('\n');
    throw new InputError(`${name}: this would approve what was rejected. ${advice}\n${listed}`);
  }

  const author = { ...(await authorFrom(flags, ledger.repo, reviewers)), reason: flags.reason };
  const record = approvalOf(examination, author, selected);
  return () => {
    if (!record) return console.log(`${name}: already approved as it stands.`);
    const path = writeRecord(ledger.repo, record, author.key);
    const { losses, tests } = record;
    const counts = `${plural(losses.length, 'loss', 'losses')} and ${plural(tests.length, 'test file')}`;
    console.log(
      `${name}: approved${losses.length + tests.length > 0 ? `, with ${counts} recorded` : ''}.`,
    );
    for (const finding of findings) console.log(`  ${summarise(finding)}`);
    for (const { detail } of history.damage) console.log(oneLine(`  Set aside: ${detail}.`));
    console.log(formatWritten(path));
  };
}

async function retire(paths: string[], flags: Flags, reviewers: string[]): Promise<void> {
  const [path, ...others] = paths.map((typed) => resolve(typed));
  if (!path || others.length > 0) {
    throw new InputError('With --retire, name one ledger or one review folder.');
  }
  const asFolder = { id: basename(path).normalize(), repo: dirname(dirname(dirname(path))) };
  const isFolder = reviewFolder(asFolder.repo, basename(path)) === path;
  const { id, repo } = isFolder ? asFolder : readLedger(path);
  if (recordNames(repo, id).length === 0) {
    throw new InputError(`${displayPath(path)}: never approved, so there is nothing to retire.`);
  }

  const author = { ...(await authorFrom(flags, repo, reviewers)), reason: flags.reason };
  const record = retirementOf(new History(repo, id, readReviewers(reviewers)), id, author);
  const written = writeRecord(repo, record, author.key);
  console.log(`The ledger "${oneLine(id)}" may now be removed.\n${formatWritten(written)}`);
}
