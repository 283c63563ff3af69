import * as v from 'valibot';
import { messageOf } from '../errors.js';
import { ReportError } from './errors.js';
import { endOfValue } from './json-brackets.js';

/** How each runner's JSON begins, for finding it below `npm run`'s banner or the tests' output. */
export const REPORT_START =
  /^\{\s*"(numTotalTestSuites|numFailedTestSuites|config|stats|reportFormat|results)"/m;

/** The JSON in a text, or nothing when it holds none. */
export function parseJson(text: string): object | undefined {
  const reportStart = text.search(REPORT_START);
  const start = reportStart >= 0 ? reportStart : text.search(/\S/);
  if (text[start] !== '{' && text[start] !== '[') return undefined;

  const end = endOfValue(text, start);
  // A package manager may sign off below the report, but a second report must not be overlooked.
  if (/^[{,\]}]/m.test(text.slice(end).trimStart())) {
    throw new ReportError(
      'holds more than one JSON document',
      'Have each run write its own file, and supply them all.',
    );
  }
  try {
    return JSON.parse(text.slice(start, end));
  } catch (error) {
    const position = /at position (\d+)/.exec(messageOf(error))?.[1];
    const where = position ? ` at line ${lineAt(text, start + Number(position))}` : '';
    throw new ReportError(`is not valid JSON${where}`);
  }
}

/** The parts of a report that its schema names. */
export function shaped<Schema extends v.GenericSchema>(
  schema: Schema,
  json: unknown,
  format: string,
): v.InferOutput<Schema> {
  const result = v.safeParse(schema, json, { abortEarly: true });
  if (result.success) return result.output;
  // Some keys are paths, which are not ours to publish.
  const keys = result.issues[0].path?.map(({ key }) => (/^\w+$/.test(String(key)) ? key : '*'));
  throw new ReportError(
    `is damaged ${format}: "${keys?.join('.')}" is missing or of the wrong type`,
  );
}

export const optionalText = v.nullish(v.string());
export const optionalNumber = v.nullish(v.number());
export const optionalFlag = v.nullish(v.boolean());

function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
}
