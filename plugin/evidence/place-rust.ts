import { posix } from 'node:path';
import { append } from '../group-by.js';
import { type Placer, splitByFile } from './placed.js';
import { type Tree, under } from './tree.js';

/** nextest names a binary, as `crate`, `crate::test` or `crate::bin/name`, and a module path. */
export function rustPlacer(tree: Tree, root?: string): Placer {
  const crates = new Map<string, string[]>();
  for (const manifest of under(root, tree.endingWith('Cargo.toml'))) {
    const section = /^\[package\]([\s\S]*?)(^\[|$(?![\s\S]))/m.exec(tree.read(manifest))?.[1];
    const name = /^\s*name\s*=\s*["']([^"']+)/m.exec(section ?? '')?.[1];
    if (name) append(crates, name, posix.dirname(manifest));
  }

  return (name, group) => {
    const [crate = '', binary] = name.split('::');
    const entries = crates.get(crate)?.flatMap((folder) => {
      const files = entryFiles(binary).map((file) => posix.join(folder, file));
      return files.find((file) => tree.has(file)) ?? [];
    });
    if (!entries) return undefined;
    const cases = group.cases.map((test) => {
      const suites = test.title.split('::');
      return { ...test, title: suites.pop() ?? '', suites };
    });
    const placed = splitByFile({ cases }, ({ suites }) =>
      entries.map((entry) => moduleFile(entry, suites, tree)),
    );
    return [...placed, { files: entries, cases: [], failure: group.failure }];
  };
}

function entryFiles(binary: string | undefined): string[] {
  if (binary === undefined) return ['src/lib.rs'];
  const [kind, name] = binary.split('/');
  if (kind === 'bin') return [`src/bin/${name}.rs`, `src/bin/${name}/main.rs`, 'src/main.rs'];
  const path = name ? `${kind === 'bench' ? 'benches' : 'examples'}/${name}` : `tests/${kind}`;
  return [`${path}.rs`, `${path}/main.rs`];
}

/** Follows `mod name;` from file to file. A module written inline stays in the file it is in. */
function moduleFile(entry: string, modules: readonly string[], tree: Tree): string {
  let file = entry;
  let folder = posix.dirname(entry);
  for (const module of modules) {
    if (!/^\w+$/.test(module)) break;
    folder = posix.join(folder, module);
    const own = [`${folder}.rs`, `${folder}/mod.rs`].find((candidate) => tree.has(candidate));
    if (own && !new RegExp(`\\bmod\\s+${module}\\s*\\{`).test(tree.read(file))) file = own;
  }
  return file;
}
