// A plain unified pipeline, as a process to time: `node render-markdown.mjs <ledger.md> [report]`.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import rehypeStringify from 'rehype-stringify';
import remarkParse from 'remark-parse';
import remarkRehype from 'remark-rehype';
import { unified } from 'unified';

const [path, report] = process.argv.slice(2);
const pipeline = unified().use(remarkParse);
if (report) {
  const { default: ledgerlight } = await import('../dist/remark.js');
  pipeline.use(ledgerlight, { reports: { unit: resolve(report) } });
}
pipeline.use(remarkRehype).use(rehypeStringify);
console.log(String(await pipeline.process({ path: resolve(path), value: readFileSync(path) })));
