import { existsSync } from 'node:fs';
import { join, posix } from 'node:path';
import { append } from '../group-by.js';
import { composed, endingsOf, type Tree, under } from './tree.js';

/** Which file a report means. It proves something only when that is certain. */
export interface Fit {
  files: string[];
  /** One file fits, but from another checkout than the rest of the report. */
  isStray?: boolean;
}

const ABSOLUTE = /^(\/|[a-z]:\/)/i;
const WINDOWS = /^[a-z]:\//i;
/** Longer than any file system allows. */
const LONGEST_PATH = 4096;

/** Maps the paths of one report, as another machine spelled them, to files in the tree. */
export function pathFitter(paths: string[], tree: Tree, root?: string): (path: string) => Fit {
  const candidates = new Map<string, Candidate[]>();
  for (const path of paths.map(normalised)) {
    if (ABSOLUTE.test(path)) candidates.set(path, candidatesFor(path, tree, root));
  }
  const checkout = checkoutOf(candidates, tree);

  return (spelled) => {
    const path = normalised(spelled);
    const fits = candidates.get(path);
    if (!fits) return { files: fitRelative(path, tree, root, spelled.includes('\\')) };
    const fit = fits.find((candidate) => candidate.checkout === checkout);
    if (fit) return { files: [fit.file] };
    // Inside the checkout, it is a file that this tree does not have.
    const isInside = checkout !== undefined && folded(path).startsWith(checkout);
    return { files: !isInside && fits[0] ? [fits[0].file] : [], isStray: true };
  };
}

/** A way to read an absolute path: a checkout, ending in a slash, and a file of the tree. */
interface Candidate {
  checkout: string;
  file: string;
}

/** Longest file first. */
function candidatesFor(path: string, tree: Tree, root?: string): Candidate[] {
  const ignoreCase = WINDOWS.test(path);
  const search = (folder: string): Candidate[] =>
    endingsOf(path).flatMap((ending) => {
      const file = tree.find(folder + ending, { ignoreCase });
      return file ? [{ file, checkout: folded(path.slice(0, -ending.length)) }] : [];
    });

  let found = search('');
  // A container often mounts just the project's folder, as /app.
  if (found.length === 0 && root) found = search(`${root}/`);
  return found.filter((candidate) => !isInSibling(candidate, tree));
}

/** When `repo` is one package of many, the path may be another package's file of the same name. */
function isInSibling({ checkout, file }: Candidate, { repo }: Tree): boolean {
  const prefix = repo.git?.prefix;
  if (!prefix || checkout.toLowerCase().endsWith(`/${prefix.toLowerCase()}`)) return false;
  const topLevel = join(repo.root, prefix.replace(/[^/]+/g, '..'));
  return endingsOf(checkout)
    .slice(1, -1)
    .some((folder) => existsSync(join(topLevel, folder, file)));
}

/** One report has one checkout root. Nothing when two fit it equally well. */
function checkoutOf(candidates: Map<string, Candidate[]>, tree: Tree): string | undefined {
  const paths = [...candidates].flatMap(([path, fits]) => (fits.length > 0 ? [folded(path)] : []));
  const here = folded(`${normalised(tree.repo.root)}/`);
  if (paths.some((path) => path.startsWith(here))) return here;

  const fitting = new Map<string, string[]>();
  for (const fits of candidates.values()) {
    for (const { checkout, file } of fits) append(fitting, checkout, file);
  }
  const [best, next] = [...fitting]
    .map(([checkout, files]) => ({
      checkout,
      holdsAll: Number(paths.every((path) => path.startsWith(checkout))),
      files: files.length,
    }))
    .sort(
      (a, b) =>
        b.holdsAll - a.holdsAll || b.files - a.files || a.checkout.length - b.checkout.length,
    );
  const isTie = best && next && !best.holdsAll && best.files === next.files;
  return isTie && !next.checkout.startsWith(best.checkout) ? undefined : best?.checkout;
}

function fitRelative(
  path: string,
  tree: Tree,
  root: string | undefined,
  ignoreCase: boolean,
): string[] {
  if (!tree.mayCite(path)) return [];
  const prefix = tree.repo.git?.prefix ?? '';
  if (root !== undefined) {
    const file = posix.relative(`/${prefix}`, posix.join('/', prefix, root, path));
    if (tree.has(file)) return [file];
    if (root.startsWith('..')) return [];
  }
  // Playwright's paths start from its test folder, which the report does not name.
  const ending = path.replace(/^(\.\.\/)+/, '');
  const files = under(root, tree.endingWith(ending, { ignoreCase }));
  if (files.length > 0 || !prefix || !ending.startsWith(prefix)) return files;
  return [ending.slice(prefix.length)].filter((file) => tree.has(file));
}

function normalised(spelled: string): string {
  if (spelled.length > LONGEST_PATH) return '';
  const path = spelled.startsWith('file://') ? fromUrl(spelled) : spelled;
  // Windows marks long paths with \\?\, and URLs put a slash before the drive.
  const slashed = path.replaceAll('\\', '/').replace(/^(\/\/\?)?\/(?=[a-z]:\/)/i, '');
  return composed(posix.normalize(slashed));
}

function fromUrl(url: string): string {
  const path = url.slice('file://'.length);
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}

/** Windows tools disagree on letter case, even within one report. */
function folded(path: string): string {
  return WINDOWS.test(path) ? path.toLowerCase() : path;
}
