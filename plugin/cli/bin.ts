#!/usr/bin/env node
import module from 'node:module';

// A reader such as `head` may close the pipe early; the exit code still stands.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

// Compiling is the dearest step of a small run. Node 22 and later can keep the result.
(module as { enableCompileCache?(): void }).enableCompileCache?.();
const { main }: typeof import('./main.js') = module.createRequire(import.meta.url)(
  './cli/main.cjs',
);

await main(process.argv.slice(2));
