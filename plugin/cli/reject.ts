import { InputError } from '../errors.js';
import { displayPath } from '../ledger/read.js';
import { rejectionOf } from '../review/decide.js';
import { awaitingApproval } from '../review/listing.js';
import { writeRecord } from '../review/records/store.js';
import { oneLine, plural } from '../words.js';
import type { DefineCommand } from './command.js';
import {
  ledgersFrom,
  repeated,
  type SettingsFlags,
  settingsFrom,
  takeLedgers,
  takeReviewers,
} from './flags.js';
import { type AuthorFlags, authorFrom, takeAuthor, takeReason } from './reviewing/author.js';
import { formatWritten, summarise } from './reviewing/format.js';
import {
  examineAll,
  type SelectionFlags,
  selectedGuards,
  takeSelection,
} from './reviewing/selection.js';

type Flags = SettingsFlags & SelectionFlags & AuthorFlags & { reason: string; finding?: string[] };

export const define: DefineCommand = (command, site) => {
  takeReviewers(takeAuthor(takeSelection(takeReason(takeLedgers(command, site)))))
    .option('--finding <id>', 'only this finding, as "review" lists it; repeatable', repeated)
    .action(async (paths: string[], flags: Flags) => {
      const { reviewers } = settingsFrom(flags, site);
      const examinations = await examineAll(await ledgersFrom(paths, site), reviewers);
      const selected = selectedGuards(examinations, flags);
      const chosen = examinations.map((examination) => ({
        examination,
        findings: awaitingApproval(selected ?? examination.guards).filter(
          ({ id }) => flags.finding?.includes(id) ?? true,
        ),
      }));

      const ids = chosen.flatMap(({ findings }) => findings.map(({ id }) => id));
      const unknown = flags.finding?.find((id) => !ids.includes(id));
      if (unknown) throw new InputError(`No finding "${oneLine(unknown)}" awaits approval.`);
      if (ids.length === 0)
        throw new InputError('No finding awaits approval, so there is none to reject.');

      for (const { examination, findings } of chosen.filter((it) => it.findings.length > 0)) {
        const { repo, path } = examination.ledger;
        // A rejection lights nothing, so anyone may make one.
        const author = { ...(await authorFrom(flags, repo, [])), reason: flags.reason };
        const written = writeRecord(repo, rejectionOf(examination, author, findings), author.key);
        console.log(
          `${oneLine(displayPath(path))}: rejected ${plural(findings.length, 'finding')}.`,
        );
        for (const finding of findings) console.log(`  ${summarise(finding)}`);
        console.log(formatWritten(written));
      }
    });
};
