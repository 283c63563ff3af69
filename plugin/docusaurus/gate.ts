import { appendFileSync, existsSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { LoadContext } from '@docusaurus/types';
import type { ValidOptions } from '../options.js';
import { formatResult, formatTally, formatVanished } from '../publish/terminal.js';
import { tally } from '../verdict/summary.js';
import type { SiteCheck } from './site-check.js';

const OUTCOMES: Record<ValidOptions['onDark'], string> = {
  throw: `The build stopped. To finish the site with its dark losses showing, set onDark to 'publish' or 'warn'.`,
  publish: `The site is finished and shows its dark losses. The build fails because onDark is 'publish'.`,
  warn: `The site shows its dark losses. To fail the build on them, set onDark to 'throw' or 'publish'.`,
};

/** Every offender with its remedy, then what became of the build, and the option that decides it. */
export function gateReport(
  { results, vanished }: SiteCheck,
  onDark: ValidOptions['onDark'],
): string {
  return [
    'ledgerlight: not every loss is guarded.',
    ...results
      .filter(({ exitCode }) => exitCode !== 0)
      .map((result) => formatResult(result, { stream: process.stderr, onlyFailing: true })),
    ...vanished.map(formatVanished),
    OUTCOMES[onDark],
  ].join('\n\n');
}

/** Fails the build, and leaves no earlier site behind for a later step to deploy. */
export async function stopBuild(message: string, outputs: string[]): Promise<never> {
  remove(outputs);
  await new Promise((flushed) => process.stderr.write(`\n${message}\n`, flushed));
  // A thrown error would be printed inside Docusaurus's own, with its stack.
  process.exit(1);
}

/** Covers a build that fails before it reaches the gate. Returns how to say that it got there. */
export function clearIfBuildFailsEarly(context: LoadContext, options: ValidOptions): () => void {
  const clear = (code: number): void => {
    if (code !== 0) remove(outputFolders(context, options));
  };
  process.once('exit', clear);
  return () => process.off('exit', clear);
}

function remove(outputs: string[]): void {
  for (const folder of outputs) rmSync(folder, { recursive: true, force: true });
}

/** This locale's folder, and those of other locales that hold verdicts of ours. */
export function outputFolders(
  { outDir, baseUrl, i18n }: LoadContext,
  { routeBasePath }: ValidOptions,
): string[] {
  const siblings = Object.values(i18n.localeConfigs)
    .map((locale) => join(outDir, posix.relative(baseUrl, locale.baseUrl)))
    .filter((folder) => existsSync(join(folder, routeBasePath, 'index.json')));
  return [outDir, ...siblings];
}

/** Has the last word once every locale is built: failing any earlier would leave the site unfinished. */
export function concludeAtExit(
  check: SiteCheck,
  onDark: ValidOptions['onDark'],
  isFinished: () => boolean,
): void {
  process.once('exit', (code) => {
    if (code !== 0) return;
    if (!check.passes && onDark === 'publish') process.exitCode = 1;
    if (!isFinished()) return;

    const summary = formatTally(tally(check.results.flatMap(({ losses }) => losses)));
    if (check.passes) console.log(`ledgerlight: ${summary}`);
    else console.error(`\n${gateReport(check, onDark)}`);
    if (process.env.GITHUB_OUTPUT) appendFileSync(process.env.GITHUB_OUTPUT, 'finished=true\n');
  });
}
