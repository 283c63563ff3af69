import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';

/** With its libraries inside: loading their hundred files took a fifth of a small `verify`. */
export async function buildCli() {
  const { metafile } = await build({
    entryPoints: { bin: 'plugin/cli/bin.ts' },
    outdir: 'dist',
    chunkNames: 'cli/[name]-[hash]',
    bundle: true,
    splitting: true,
    format: 'esm',
    platform: 'node',
    target: 'node20',
    minifyWhitespace: true,
    minifySyntax: true,
    metafile: true,
    // CommonJS libraries call `require` for Node's own modules.
    banner: {
      js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
    },
  });
  const folders = Object.keys(metafile.inputs).flatMap(
    (path) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [],
  );
  const notices = await Promise.all([...new Set(folders)].sort().map(noticeOf));
  await writeFile('dist/cli/LICENSES.txt', notices.join('\n\n'));
}

async function noticeOf(folder) {
  const read = (name) => readFile(join(folder, name), 'utf8');
  const { name, version, license } = JSON.parse(await read('package.json'));
  const texts = (await readdir(folder)).filter((file) => /^licen[cs]e/i.test(file)).map(read);
  return [`== ${name} ${version} (${license}) ==`, ...(await Promise.all(texts))].join('\n\n');
}
