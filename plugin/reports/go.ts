import { LIMITS } from '../limits.js';
import { detached, excerpt, MESSAGE_LENGTH } from './cases.js';
import { cutShort, ReportError } from './errors.js';
import { endOfValue } from './json-brackets.js';
import { earlierOf, momentOf } from './moment.js';
import type { Case, CaseGroup, Moment, Status, TestReport } from './types.js';

interface GoEvent {
  Time?: string;
  Action?: string;
  Package?: string;
  Test?: string;
  Elapsed?: number;
  Output?: string;
}

interface PackageRun {
  group: CaseGroup;
  running: Map<string, Case>;
}

const ENDINGS = new Map<string | undefined, Status>([
  ['pass', 'passed'],
  ['fail', 'failed'],
  ['skip', 'skipped'],
]);

/** Go's own narration, which is most of a stream. Quotes inside `Output` are escaped. */
const NARRATION = /"Output":" *(=== [A-Z]|--- (PASS|SKIP))/;
/** Before Go 1.24, a package that does not build gets a plain line instead of events. */
const UNBUILT = /^FAIL\s+(\S+) \[(build|setup) failed\]/;
const NO_SUITES: string[] = [];

/** `go test -json`: one event a line, with the packages interleaved. */
export async function readGo(chunks: AsyncIterable<string>): Promise<TestReport> {
  const groups: CaseGroup[] = [];
  const unfinished = new Map<string, PackageRun>();
  let startedAt: Moment | undefined;
  let lineNumber = 0;

  const runOf = (name: string, time?: string): PackageRun => {
    const known = unfinished.get(name);
    if (known) return known;
    const group: CaseGroup = { owner: { by: 'name', value: detached(name) }, cases: [] };
    const run = { group, running: new Map() };
    groups.push(group);
    unfinished.set(name, run);
    startedAt = earlierOf(startedAt, momentOf(time));
    return run;
  };

  for await (const lines of linesOf(chunks)) {
    for (const line of lines) {
      lineNumber++;
      const event = eventOf(line, lineNumber);
      if (!event?.Package) continue;
      const run = runOf(event.Package, event.Time);
      if (event.Test) followTest(run, event.Test, event);
      else if (ENDINGS.has(event.Action)) {
        finish(run, event.Action === 'fail');
        unfinished.delete(event.Package);
      }
    }
  }
  if (unfinished.size > 0) throw cutShort();
  return { kind: 'tests', format: 'go test -json', groups, startedAt };
}

function eventOf(line: string, lineNumber: number): GoEvent | undefined {
  if (!line.startsWith('{') && !line.includes('"Action":')) {
    const unbuilt = UNBUILT.exec(line);
    return unbuilt ? { Action: 'fail', Package: unbuilt[1] } : undefined;
  }
  if (NARRATION.test(line) && line.lastIndexOf('"Action":') === line.indexOf('"Action":')) return;
  // A shorter line cannot nest past the limit.
  if (line.length > 2 * LIMITS.nesting) endOfValue(line, 0);
  try {
    const event = JSON.parse(line);
    const { Action, Time = '', Package = '', Test = '', Output = '' } = event;
    if ([Action, Time, Package, Test, Output].every((text) => typeof text === 'string'))
      return event;
  } catch {
    // Refused below, with its line.
  }
  throw new ReportError(`is damaged at line ${lineNumber}, which is no "go test -json" event`);
}

function followTest({ group, running }: PackageRun, title: string, event: GoEvent): void {
  const ending = ENDINGS.get(event.Action);
  let test = running.get(title);
  if (event.Action === 'run' || (ending && !test)) {
    test = { title, suites: NO_SUITES, status: 'unknown' };
    group.cases.push(test);
    running.set(title, test);
  }
  if (!test) return;
  if (ending) {
    test.status = ending;
    test.durationMs = Math.round(Number(event.Elapsed) * 1000) || 0;
    test.message = ending === 'failed' ? excerpt(test.message) : undefined;
    running.delete(title);
  } else if (event.Output && (test.message?.length ?? 0) < MESSAGE_LENGTH) {
    test.message = (test.message ?? '') + event.Output;
  }
}

function finish({ group, running }: PackageRun, failed: boolean): void {
  // Benchmarks start and never end.
  group.cases = group.cases.filter(
    ({ title, status }) => status !== 'unknown' || !title.startsWith('Benchmark'),
  );
  // A timeout, a build error and TestMain all fail the package without failing a test.
  if (failed && !group.cases.some(({ status }) => status === 'failed')) group.failure = {};
  for (const test of running.values()) test.message = excerpt(test.message);
}

async function* linesOf(chunks: AsyncIterable<string>): AsyncIterable<string[]> {
  let partial = '';
  for await (const chunk of chunks) {
    const lines = chunk.split('\n');
    lines[0] = partial + lines[0];
    partial = lines.pop() ?? '';
    yield lines;
  }
  yield [partial];
}
