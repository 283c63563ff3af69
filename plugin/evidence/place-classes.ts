import { type Tree, under } from './tree.js';

/** Their folders spell out the package. */
const BY_FOLDER = ['java', 'kt', 'scala', 'groovy', 'php'];
/** Their folders need not, so the file itself must name it. */
const BY_DECLARATION = ['kt', 'scala', 'cs', 'vb', 'fs', 'php', 'java'];
const TEST_MODULE = /^test_[^A-Z]*$|^[^A-Z]*_test$/;
const LONGEST_NAME = 1000;

/** The files that a dotted class or module name may mean. */
export function fitClass(name: string, tree: Tree, root?: string): string[] {
  if (name.length > LONGEST_NAME) return [];
  // Nested classes follow `$` on the JVM and `+` in .NET; parameters follow a bracket.
  const segments = name.replace(/[$+([].*/s, '').split(/[.\\/]/);
  for (let length = segments.length; length > 0; length--) {
    const files = filesOf(segments.slice(0, length), tree, root);
    if (files.length > 0) return files;
    // `tests.test_gone` is a module that is not here, rather than a class in `tests.py`.
    const [outer = '', inner = ''] = length > 1 ? segments.slice(length - 2) : [];
    if (TEST_MODULE.test(inner) && !TEST_MODULE.test(outer)) break;
  }
  return [];
}

function filesOf(segments: string[], tree: Tree, root: string | undefined): string[] {
  const path = segments.join('/');
  const module = root === '.' ? `${path}.py` : `${root}/${path}.py`;
  if (root !== undefined && tree.has(module)) return [module];

  const ending = (file: string): string[] => under(root, tree.endingWith(file));
  const modules = ending(`${path}.py`);
  const className = segments.at(-1) ?? '';
  if (modules.length > 0 || !/^\p{Lu}/u.test(className)) return modules;

  const namespace = segments.slice(0, -1).join('.');
  const byFolder = namespace
    ? BY_FOLDER.flatMap((extension) => ending(`${path}.${extension}`))
    : [];
  const files =
    byFolder.length > 0
      ? byFolder
      : BY_DECLARATION.flatMap((extension) => ending(`${className}.${extension}`));
  if (byFolder.length === 1) {
    // `com.acme.CartTest` is not `org/com/acme/CartTest.java`.
    return files.filter((file) => [namespace, ''].includes(namespaceOf(tree.read(file))));
  }
  const declaring = files.filter((file) => namespaceOf(tree.read(file)) === namespace);
  return declaring.length > 0 ? declaring : byFolder;
}

function namespaceOf(source: string): string {
  const declared = /^[ \t]*(?:package|namespace)[ \t]+([\w.\\]+)/im.exec(source)?.[1];
  return declared?.replaceAll('\\', '.') ?? '';
}
