import { createRequire } from 'node:module';
import type { AllContent, InitializedPlugin, LoadContext, Plugin } from '@docusaurus/types';
import { settingsOf, type ValidOptions } from '../options.js';
import { listDocuments } from './documents.js';
import { vanishedFromSite } from './site-check.js';
import { gatedLedgerPaths, privateLedgerPaths } from './site-ledgers.js';

type Cli = Parameters<NonNullable<Plugin['extendCli']>>[0];

/** `docusaurus ledgerlight <command>`: our own commands, with the site's options and ledgers. */
export function addSiteCommand(cli: Cli, context: LoadContext, options: ValidOptions): void {
  cli
    .command('ledgerlight [arguments...]')
    .description("Run a ledgerlight command with this site's options and ledgers.")
    .allowUnknownOption()
    // Our own parser answers `--help`.
    .helpOption('--docusaurus-help')
    .action(async () => {
      const { main } = await import('../cli/main.js');
      await main(process.argv.slice(process.argv.indexOf('ledgerlight', 2) + 1), {
        settings: settingsOf(options, context.siteDir),
        privateLedgers: privateLedgerPaths(options, context.siteDir),
        vanished: (ledgers, settings) => vanishedFromSite(ledgers, settings, context.siteDir),
        ledgers: async () =>
          gatedLedgerPaths(
            await listDocuments(await loadContent(context), context),
            options,
            context.siteDir,
          ),
      });
    });
}

/** Docusaurus loads no content for a plugin's command, and a list of our own could miss a ledger. */
async function loadContent(context: LoadContext): Promise<AllContent> {
  const requireFromSite = createRequire(context.siteConfigPath);
  const { initPlugins } = requireFromSite('@docusaurus/core/lib/server/plugins/init') as {
    initPlugins(context: LoadContext): Promise<InitializedPlugin[]>;
  };
  const allContent: AllContent = {};
  for (const plugin of await initPlugins(context)) {
    if (!/^docusaurus-plugin-content-(?:docs|blog|pages)$/.test(plugin.name)) continue;
    allContent[plugin.name] = {
      ...allContent[plugin.name],
      [plugin.options.id]: await plugin.loadContent?.(),
    };
  }
  return allContent;
}
