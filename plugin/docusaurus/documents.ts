import { join, relative, resolve, sep } from 'node:path';
import matter from '@11ty/gray-matter';
import type { BlogContent } from '@docusaurus/plugin-content-blog';
import type { LoadedContent as Docs, LoadedVersion } from '@docusaurus/plugin-content-docs';
import type { LoadedContent as Pages } from '@docusaurus/plugin-content-pages';
import type { AllContent, LoadContext } from '@docusaurus/types';
import { globSync } from 'tinyglobby';
import { readText } from '../text.js';
import { type ContentFolder, type ContentKind, contentFolderOf } from './content-folders.js';

/** One Markdown file of the site. */
export interface SiteDocument {
  /** The file that this locale shows. */
  path: string;
  /** Its default-locale file or, for an archived copy, its place in the current docs. */
  original: string;
  visibility: 'listed' | 'unlisted' | 'draft' | 'archived';
  /** Absent when Docusaurus gives it no page. */
  permalink?: string;
  title?: string;
}

interface Metadata {
  source: string;
  permalink: string;
  title?: string;
  unlisted?: boolean;
}

/** Every document that could be a ledger, drafts and unpublished current docs among them. */
export async function listDocuments(
  allContent: AllContent,
  context: LoadContext,
): Promise<SiteDocument[]> {
  const instancesOf = <Content>(kind: ContentKind): [ContentFolder, Content][] =>
    Object.entries(allContent[`docusaurus-plugin-content-${kind}`] ?? {}).map(([id, content]) => [
      contentFolderOf(kind, id, context),
      content as Content,
    ]);

  const fromFolder = (folder: ContentFolder, listed: Metadata[]): SiteDocument[] => {
    const documents = listed.map((item) =>
      documentOf(item, [folder.translated], folder.path, context),
    );
    return [...documents, ...unrouted(folder, documents)];
  };

  const docs = await Promise.all(
    instancesOf<Docs>('docs').map(([folder, { loadedVersions }]) =>
      docsOf(folder, loadedVersions, context),
    ),
  );
  return [
    ...docs.flat(),
    ...instancesOf<BlogContent>('blog').flatMap(([folder, { blogPosts }]) =>
      fromFolder(
        folder,
        blogPosts.map(({ metadata }) => metadata),
      ),
    ),
    ...instancesOf<Pages | null>('pages').flatMap(([folder, pages]) =>
      fromFolder(folder, pages?.filter(({ type }) => type === 'mdx') ?? []),
    ),
  ];
}

async function docsOf(
  folder: ContentFolder,
  versions: LoadedVersion[],
  context: LoadContext,
): Promise<SiteDocument[]> {
  const current = versions.find(({ versionName }) => versionName === 'current');
  const published = versions.flatMap((version) => {
    const copies = [version.contentPathLocalized ?? version.contentPath, version.contentPath];
    const locate = (doc: Metadata): SiteDocument =>
      documentOf(doc, copies, current?.contentPath ?? folder.path, context);
    if (version !== current) {
      return version.docs.map((doc): SiteDocument => ({ ...locate(doc), visibility: 'archived' }));
    }
    const drafts = version.drafts.map(
      (doc): SiteDocument => ({ ...locate(doc), visibility: 'draft', permalink: undefined }),
    );
    return [...version.docs.map(locate), ...drafts];
  });
  if (current) return published;
  const unpublished = unrouted(folder, []).map((document) => asIfPublished(document, context));
  return [...published, ...(await Promise.all(unpublished))];
}

/** A file in one of the `copies` folders has its original at the same place under `originals`. */
function documentOf(
  { source, permalink, title, unlisted }: Metadata,
  copies: string[],
  originals: string,
  context: LoadContext,
): SiteDocument {
  const path = resolve(context.siteDir, source.replace(/^@site\//, ''));
  const copy = copies.find((folder) => path.startsWith(folder + sep));
  const original = copy ? join(originals, relative(copy, path)) : path;
  return { path, original, visibility: unlisted ? 'unlisted' : 'listed', permalink, title };
}

/** Docusaurus drops draft posts and pages without a trace, so any that it gave no page is one. */
function unrouted(
  { path, include, exclude }: ContentFolder,
  routed: SiteDocument[],
): SiteDocument[] {
  const known = new Set(routed.map(({ original }) => original));
  return globSync(include, { cwd: path, ignore: exclude })
    .map((file) => join(path, file))
    .filter((file) => /\.mdx?$/i.test(file) && !known.has(file))
    .sort()
    .map((file) => ({ path: file, original: file, visibility: 'draft' }));
}

/** A current doc of a site that publishes only archived ones, read as Docusaurus would read it. */
async function asIfPublished(
  document: SiteDocument,
  { siteConfig }: LoadContext,
): Promise<SiteDocument> {
  const { frontMatter } = await siteConfig.markdown.parseFrontMatter({
    filePath: document.path,
    fileContent: readText(document.path),
    defaultParseFrontMatter: async ({ fileContent }) => {
      const { data, content } = matter(fileContent, {});
      return { frontMatter: data, content };
    },
  });
  const isSet = (key: string): boolean => /^true$/i.test(String(frontMatter[key]));
  const visibility = (['draft', 'unlisted'] as const).find(isSet) ?? 'listed';
  return {
    ...document,
    visibility,
    title: frontMatter.title ? String(frontMatter.title) : undefined,
  };
}
