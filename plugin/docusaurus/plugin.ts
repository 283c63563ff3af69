import type { LoadContext, Plugin } from '@docusaurus/types';
import { parseOptions, type ValidOptions } from '../options.js';
import { PLUGIN_NAME } from '../remark/data-files.js';
import { buildHooks } from './build.js';
import { hideOptionsFromBrowsers } from './client-config.js';
import { dataFolderOf } from './data-folder.js';
import { devHooks, devServerConfig } from './dev.js';
import { addToMdxLoaders } from './mdx-loaders.js';
import { shippedPath } from './shipped.js';
import { addSiteCommand } from './site-command.js';

export function createPlugin(context: LoadContext, givenOptions: unknown): Plugin {
  const options = validated(givenOptions);
  // NODE_ENV would also call `build --dev` development, and a build must always be gated.
  const isDevServer = process.argv[2] === 'start';
  const hooks = isDevServer ? devHooks(context, options) : buildHooks(context, options);

  return {
    name: PLUGIN_NAME,
    ...hooks,
    allContentLoaded(loaded) {
      hideOptionsFromBrowsers(context.siteConfig, givenOptions);
      return hooks.allContentLoaded(loaded);
    },
    configureWebpack: (config) => ({
      plugins: [addToMdxLoaders(dataFolderOf(context))],
      ...(isDevServer && devServerConfig(config)),
    }),
    extendCli: (cli) => addSiteCommand(cli, context, options),
    getThemePath: () => shippedPath('theme'),
    getTypeScriptThemePath: () => shippedPath('../plugin/theme'),
  };
}

function validated(options: unknown): ValidOptions {
  try {
    return parseOptions(options);
  } catch (error) {
    // Docusaurus prints the stack, which would bury the message.
    if (error instanceof Error) error.stack = error.message;
    throw error;
  }
}
