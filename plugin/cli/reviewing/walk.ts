import { createInterface } from 'node:readline';
import { groupBy } from '../../group-by.js';
import { type Author, approvalOf, rejectionOf } from '../../review/decide.js';
import { type Examination, examine } from '../../review/examine.js';
import { awaitingApproval } from '../../review/listing.js';
import { writeRecord } from '../../review/records/store.js';
import { plural } from '../../words.js';
import { formatFinding, formatWritten } from './format.js';

/** Nothing once the input has ended. */
type Ask = (question: string) => Promise<string | undefined>;

export function openPrompt(): { ask: Ask; close: () => void } {
  const terminal = createInterface({ input: process.stdin, output: process.stdout });
  const lines = terminal[Symbol.asyncIterator]();
  let isOpen = true;
  terminal.on('close', () => {
    isOpen = false;
  });
  const ask: Ask = async (question) => {
    if (!isOpen) return undefined;
    terminal.setPrompt(question);
    terminal.prompt();
    return (await lines.next()).value?.trim();
  };
  return { ask, close: () => terminal.close() };
}

/**
 * Shows the findings of each test file, and of each loss, and records the answer at once.
 * Returns the ledger as it then stands.
 */
export async function walk(
  start: Examination,
  ask: Ask,
  reviewer: Omit<Author, 'reason'>,
  keyFiles: string[],
): Promise<Examination> {
  const touched = start.guards.filter((guard) => awaitingApproval([guard]).length > 0);
  const groups = [...groupBy(touched, ({ loss, claim }) => claim?.test ?? loss).values()];
  let examination = start;
  for (const [index, guards] of groups.entries()) {
    const findings = awaitingApproval(guards);
    console.log(`\n[${index + 1}/${groups.length}]\n${findings.map(formatFinding).join('\n\n')}\n`);

    const choice = await choose(ask, plural(findings.length, 'finding'));
    if (choice === 's') continue;
    const reason = choice === 'q' ? undefined : await insist(ask, 'Reason: ', /\S/);
    if (reason === undefined) break;

    const author = { ...reviewer, reason };
    const record =
      choice === 'a'
        ? approvalOf(examination, author, guards)
        : rejectionOf(examination, author, findings);
    if (record) console.log(formatWritten(writeRecord(start.ledger.repo, record, author.key)));
    // The repo remembers what it has read, so what is approved is what was shown.
    examination = await examine(start.ledger, start.repo, keyFiles);
  }
  return examination;
}

async function choose(ask: Ask, subject: string): Promise<string> {
  const question = `${subject}: [a]pprove, [r]eject, [s]kip or [q]uit? `;
  const answer = await insist(ask, question, /^(a(pprove)?|r(eject)?|s(kip)?|q(uit)?)$/i);
  return answer?.charAt(0).toLowerCase() ?? 'q';
}

async function insist(ask: Ask, question: string, valid: RegExp): Promise<string | undefined> {
  const answer = await ask(question);
  return answer === undefined || valid.test(answer) ? answer : insist(ask, question, valid);
}
