#!/usr/bin/env node
import { main } from './main.js';

// A reader such as `head` may close the pipe early; the exit code still stands.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

await main(process.argv.slice(2));
