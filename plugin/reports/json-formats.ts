import { readCtrf } from './ctrf.js';
import { readJest } from './jest.js';
import { parseJson, REPORT_START } from './json.js';
import { readLights } from './light.js';
import { readMocha } from './mocha.js';
import { readMutation } from './mutation.js';
import { readPlaywright } from './playwright.js';
import type { JsonFormat, Report } from './types.js';

const LIGHT_START = /^\{\s*"name":\s*"[^"]*",\s*"light":/;

const FORMATS: JsonFormat[] = [
  readJest,
  readPlaywright,
  readMocha,
  readCtrf,
  readLights,
  readMutation,
];

/** Unless the text `mustBeWhole`, it is only parsed when it begins as a runner's report does. */
export function readJsonReport(text: string, mustBeWhole: boolean): Report | undefined {
  if (!mustBeWhole && text.search(REPORT_START) !== 0 && !LIGHT_START.test(text)) return undefined;
  const json = parseJson(text);
  if (!json) return undefined;
  for (const read of FORMATS) {
    const report = read(json);
    if (report) return report;
  }
  return undefined;
}
