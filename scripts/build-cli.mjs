import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';

/** Leaves a library's tables in their own files, which it reads only when it needs them. */
const copyTables = {
  name: 'copy-tables',
  setup: ({ onLoad }) =>
    onLoad({ filter: /node_modules.*\.json$/ }, async ({ path }) => ({
      contents: await readFile(path),
      loader: 'copy',
    })),
};

/** One file with its libraries inside: loading them one by one took a third of a small `verify`. */
export async function buildCli() {
  await build({ entryPoints: ['plugin/cli/bin.ts'], outdir: 'dist' });
  const { metafile } = await build({
    entryPoints: ['plugin/cli/main.ts'],
    outfile: 'dist/cli/main.cjs',
    bundle: true,
    platform: 'node',
    target: 'node20',
    define: { 'import.meta.url': '__filename' },
    minifyWhitespace: true,
    minifySyntax: true,
    lineLimit: 200,
    metafile: true,
    plugins: [copyTables],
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
