import type { LoadContext, Plugin } from '@docusaurus/types';
import { messageOf } from '../errors.js';
import { parseOptions, type ValidOptions } from '../options.js';
import { PLUGIN_NAME } from '../remark/data-files.js';
import { buildHooks } from './build.js';
import { hideOptionsFromBrowsers } from './client-config.js';
import { dataFolderOf } from './data-folder.js';
import { devHooks, devServer } from './dev.js';
import { clearIfBuildFailsEarly, stopBuild } from './gate.js';
import { addToMdxLoaders } from './mdx-loaders.js';
import { shippedPath } from './shipped.js';
import { addSiteCommand } from './site-command.js';

// NODE_ENV would also call `build --dev` development, and a build must always be gated.
const [, , siteCommand] = process.argv;

export async function createPlugin(context: LoadContext, givenOptions: unknown): Promise<Plugin> {
  const options = await validated(givenOptions, context);
  const isDevServer = siteCommand === 'start';
  const hooks = isDevServer ? devHooks(context, options) : buildHooks(context, options);
  const reachGate = siteCommand === 'build' ? clearIfBuildFailsEarly(context, options) : undefined;

  return {
    name: PLUGIN_NAME,
    ...hooks,
    allContentLoaded(loaded) {
      reachGate?.();
      hideOptionsFromBrowsers(context.siteConfig, givenOptions);
      return hooks.allContentLoaded(loaded);
    },
    configureWebpack: () => ({
      plugins: [addToMdxLoaders(dataFolderOf(context))],
      ...(isDevServer && { devServer }),
    }),
    extendCli: (cli) => addSiteCommand(cli, context, options),
    getThemePath: () => shippedPath('theme'),
    getTypeScriptThemePath: () => shippedPath('../plugin/theme'),
  };
}

async function validated(options: unknown, context: LoadContext): Promise<ValidOptions> {
  try {
    return parseOptions(options);
  } catch (error) {
    if (siteCommand === 'build') await stopBuild(messageOf(error), [context.outDir]);
    // Docusaurus prints the stack, which would bury the message.
    if (error instanceof Error) error.stack = error.message;
    throw error;
  }
}
