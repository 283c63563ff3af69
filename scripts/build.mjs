import { cp, rm, writeFile } from 'node:fs/promises';
import { build } from 'esbuild';
import { glob } from 'tinyglobby';
import { buildCli } from './build-cli.mjs';

await rm('dist', { recursive: true, force: true });

const forNode = {
  outdir: 'dist',
  bundle: true,
  packages: 'external',
  platform: 'node',
  target: 'node20',
};

await Promise.all([
  buildCli(),

  build({
    ...forNode,
    entryPoints: {
      index: 'plugin/index.ts',
      remark: 'plugin/remark/index.ts',
    },
    format: 'esm',
    splitting: true,
    // Outside Docusaurus, the theme's components render through these stand-ins.
    tsconfigRaw: {
      compilerOptions: {
        jsx: 'react-jsx',
        paths: {
          '@theme/*': ['./plugin/theme/*'],
          '@docusaurus/Link': ['./plugin/remark/html/Link.ts'],
          '@docusaurus/Translate': ['./plugin/remark/html/Translate.ts'],
          'react/jsx-runtime': ['./plugin/remark/html/jsx-runtime.ts'],
        },
      },
    },
  }),

  build({
    ...forNode,
    entryPoints: { index: 'plugin/index.cts' },
    outExtension: { '.js': '.cjs' },
    external: ['./index.js'],
  }),

  // One file each, with JSX kept, so that sites can swizzle them and extract their strings.
  build({
    entryPoints: await glob('plugin/theme/Ledgerlight/**/*.{ts,tsx}'),
    outbase: 'plugin',
    outdir: 'dist',
    jsx: 'preserve',
    charset: 'utf8',
  }),

  build({
    entryPoints: { styles: 'plugin/theme/styles/index.css' },
    outdir: 'dist',
    bundle: true,
    minify: true,
    target: ['chrome111', 'firefox121', 'safari16.4'],
  }),

  cp('plugin/publish/fonts', 'dist/fonts', { recursive: true }),
  writeSchema(),
]);

async function writeSchema() {
  const { outputFiles } = await build({
    ...forNode,
    entryPoints: ['plugin/publish/schema.ts'],
    packages: 'bundle',
    format: 'esm',
    write: false,
  });
  const { jsonSchema } = await import(
    `data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`
  );
  await writeFile('dist/schema.json', `${JSON.stringify(jsonSchema, null, 2)}\n`);
}
