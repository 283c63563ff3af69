import { resolve } from 'node:path';
import type { LoadContext } from '@docusaurus/types';

export type ContentKind = 'docs' | 'blog' | 'pages';

/** Where one instance of a content plugin finds its Markdown. */
export interface ContentFolder {
  path: string;
  include: string[];
  exclude: string[];
  /** The same folder for the locale being built. */
  translated: string;
}

interface ContentOptions {
  id?: string;
  path?: string;
  include?: string[];
  exclude?: string[];
}

// The content plugins' own defaults.
const DEFAULT_PATHS = { docs: 'docs', blog: 'blog', pages: 'src/pages' };
const DEFAULT_EXCLUDE = ['**/_*', '**/_*/**', '**/*.test.*', '**/__tests__/**'];

/** Docusaurus tells no plugin of another's options, so they are read from the site's config. */
export function contentFolderOf(
  kind: ContentKind,
  id: string,
  context: LoadContext,
): ContentFolder {
  const { plugins, presets } = context.siteConfig;
  const fromPlugins = plugins.flatMap((entry) =>
    Array.isArray(entry) && String(entry[0]).includes(`content-${kind}`) ? [entry[1]] : [],
  );
  const fromPresets = presets.flatMap((entry) => (Array.isArray(entry) && entry[1][kind]) || []);
  const candidates = [...fromPlugins, ...fromPresets] as ContentOptions[];
  const options = candidates.find((candidate) => (candidate.id ?? 'default') === id) ?? {};

  const instance = `docusaurus-plugin-content-${kind}${id === 'default' ? '' : `-${id}`}`;
  return {
    path: resolve(context.siteDir, options.path ?? DEFAULT_PATHS[kind]),
    include: options.include ?? ['**/*.{md,mdx}'],
    exclude: options.exclude ?? DEFAULT_EXCLUDE,
    translated: resolve(context.localizationDir, instance, kind === 'docs' ? 'current' : '.'),
  };
}
