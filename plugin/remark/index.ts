import type { Root } from 'mdast';
import type { Plugin } from 'unified';
import { parseRemarkOptions, type RemarkOptions } from '../options.js';
import { embedComponents } from './mdx.js';

export type { RemarkOptions };

/** Replaces a ledger's fences with verdict panels, and fails the file when a loss is dark. */
const remarkLedgerlight: Plugin<[RemarkOptions?], Root> = (options) => {
  const valid = parseRemarkOptions(options ?? {});
  return async (tree, file) => {
    // Docusaurus sets this. There the site plugin judges, and pages import its verdicts.
    if ('compilerName' in file.data) {
      embedComponents(tree, file.path);
    } else {
      const { embedHtml } = await import('./html/embed.js');
      await embedHtml(tree, file, valid);
    }
  };
};

export default remarkLedgerlight;
