import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Root } from 'mdast';
import type { Transformer } from 'unified';
import type { Compiler, RuleSetRule } from 'webpack';
import { version } from '../../package.json';
import { embedComponents } from '../remark/mdx.js';
import { ensureDataFile, writeIfChanged } from './data-folder.js';

interface MdxLoaderOptions {
  remarkPlugins?: unknown[];
  dependencies?: string[];
  processors?: unknown;
}

/**
 * A bundler plugin that adds our remark plugin to every MDX loader, so that one `plugins` entry is
 * the whole set-up. As a bundler plugin it also sees the loaders that later site plugins add.
 */
export function addToMdxLoaders(dataFolder: string): { apply(compiler: Compiler): void } {
  // Cached pages do not notice a change of remark plugins, but they notice this file.
  const stamp = join(dataFolder, 'remark-stamp.json');
  mkdirSync(dataFolder, { recursive: true });
  writeIfChanged(stamp, { version, code: import.meta.url });

  const remarkLedgerlight = (): Transformer<Root> => (tree, file) => {
    if (embedComponents(tree, file.path)) ensureDataFile(dataFolder, file.path);
  };

  return {
    apply(compiler) {
      for (const options of mdxLoaderOptions(compiler.options.module.rules as RuleSetRule[])) {
        // The client and the server build share their options.
        if (options.dependencies?.includes(stamp)) continue;
        options.remarkPlugins = [...(options.remarkPlugins ?? []), remarkLedgerlight];
        options.dependencies = [...(options.dependencies ?? []), stamp];
        // These were made without us; the loader makes new ones when they are gone.
        options.processors = undefined;
      }
    },
  };
}

function mdxLoaderOptions(rules: RuleSetRule[]): MdxLoaderOptions[] {
  return rules
    .flatMap((rule) => (Array.isArray(rule?.use) ? rule.use : []))
    .flatMap((use) =>
      use && typeof use === 'object' && /@docusaurus[\\/]mdx-loader/.test(use.loader ?? '')
        ? [use.options as MdxLoaderOptions]
        : [],
    );
}
