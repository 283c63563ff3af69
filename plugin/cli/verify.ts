import { check } from '../check.js';
import { displayPath } from '../ledger/read.js';
import { formatResult, formatVanished, formatWarnings } from '../publish/terminal.js';
import type { LedgerResult } from '../verdict/types.js';
import { oneLine } from '../words.js';
import type { DefineCommand } from './command.js';
import {
  ledgersFrom,
  type SettingsFlags,
  settingsFrom,
  takeEvidence,
  takeLedgers,
  takeReviewers,
} from './flags.js';

export const define: DefineCommand = (command, site) => {
  takeReviewers(takeEvidence(takeLedgers(command, site)))
    .option('--require-proof', 'darken every loss whose guards have not been seen to fail')
    .option('--json', 'print the result as JSON')
    .action(async (paths: string[], flags: SettingsFlags & { json?: boolean }) => {
      const settings = settingsFrom(flags, site);
      const ledgers = await ledgersFrom(paths, site);
      const results = await check(ledgers, settings);
      // Only a whole site can tell that a ledger is missing.
      const vanished = site && paths.length === 0 ? await site.vanished(ledgers, settings) : [];

      const problems = [...unreadableSources(results), ...vanished.map(formatVanished)];
      for (const line of [...formatWarnings(results), ...problems]) console.error(line);
      if (process.env.GITHUB_ACTIONS) {
        const { reportToGitHubActions } = await import('../publish/github-actions.js');
        const isPrivate = ({ ledger }: LedgerResult): boolean =>
          site?.privateLedgers.includes(ledger.path) ?? false;
        await reportToGitHubActions(
          results.map((result) => ({ result, private: isPrivate(result) })),
        );
      }
      console.log(flags.json ? formatJson(results) : formatText(results));
      process.exitCode = Math.max(
        vanished.length > 0 ? 1 : 0,
        ...results.map(({ exitCode }) => exitCode),
      );
    });
};

function unreadableSources(results: LedgerResult[]): Set<string> {
  const unreadable = results
    .flatMap(({ projects }) => projects)
    .filter(({ unreadable }) => unreadable);
  return new Set(
    unreadable.map(({ problem }) => oneLine(`error: ${problem?.detail}. ${problem?.remedy}`)),
  );
}

function formatText(results: LedgerResult[]): string {
  return results.map((result) => formatResult(result, { stream: process.stdout })).join('\n\n');
}

function formatJson(results: LedgerResult[]): string {
  const documents = results.map(({ ledger, losses, ...result }) => ({
    ledger: displayPath(ledger.path),
    id: ledger.id,
    repo: ledger.repo,
    projectsWithReports: result.projects.filter(({ problem }) => !problem).map(({ name }) => name),
    // Cases that passed are only counted, or the output would be as large as the reports.
    losses: losses.map((loss) => ({
      ...loss,
      claims: loss.claims.map((claim) => ({
        ...claim,
        cases: claim.cases?.filter(({ status }) => status !== 'passed'),
      })),
    })),
    warnings: ledger.warnings,
    ...result,
  }));
  return JSON.stringify(documents.length === 1 ? documents[0] : documents, undefined, 2);
}
