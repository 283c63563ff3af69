import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { BlogContent, PluginOptions } from '@docusaurus/plugin-content-blog';
import type { Props } from '@docusaurus/types';
import { InputError } from '../errors.js';
import { readBuiltPage } from './built-pages.js';

const FEED_FILES = { rss: 'rss.xml', atom: 'atom.xml', json: 'feed.json' };
const VERDICT = /<ledgerlight-verdict[\s\S]*?<\/ledgerlight-verdict>/g;
const COMPLETE = /(?:<\/rss>|<\/feed>|\n\})\s*$/;
const PATIENCE_MS = 120_000;

/** A feed reader keeps its copy for ever, so verdicts are cut out. The link beside each one stays. */
export async function removeVerdictsFromFeeds(props: Props): Promise<void> {
  for (const { name, content, options } of props.plugins) {
    if (name !== 'docusaurus-plugin-content-blog') continue;
    const { feedOptions, routeBasePath } = options as unknown as PluginOptions;
    const showsVerdicts = (content as BlogContent).blogPosts.some(
      ({ metadata }) =>
        !metadata.unlisted &&
        readBuiltPage(metadata.permalink, props)?.includes('<ledgerlight-verdict'),
    );
    for (const type of (showsVerdicts && feedOptions.type) || []) {
      const path = join(props.outDir, routeBasePath, FEED_FILES[type]);
      writeFileSync(path, (await onceWritten(path)).replace(VERDICT, ''));
    }
  }
}

/** The blog writes its feeds in the same phase as this runs in, and signals nothing. */
async function onceWritten(path: string): Promise<string> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(20)) {
    const feed = existsSync(path) ? readFileSync(path, 'utf8') : '';
    if (COMPLETE.test(feed)) return feed;
  }
  throw new InputError(
    `${path}: the blog never wrote this feed, so its verdicts could not be removed.`,
  );
}
