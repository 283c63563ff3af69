import { detached, Groups, isFailing } from './cases.js';
import {
  type CaseElement,
  type JunitListener,
  readElements,
  type SuiteElement,
} from './junit-elements.js';
import {
  HOOK_NAME,
  isNamedAfterOwner,
  isScriptOwner,
  NODE_CLASS,
  ownerOf,
  ownerOfSuite,
  titlesOf,
} from './junit-names.js';
import { earlierOf, momentOf } from './moment.js';
import type { Case, CaseGroup, Failure, TestReport } from './types.js';

/** Nothing for a whole XML document that holds no suite. */
export async function readJunit(chunks: AsyncIterable<string>): Promise<TestReport | undefined> {
  const reader = new JunitReader();
  await readElements(chunks, reader);
  return reader.report();
}

/** What has been seen inside one open suite, to hold against the totals that it states. */
interface Tally {
  groups: Set<CaseGroup>;
  testcases: number;
  failing: number;
  skipped: number;
  hasSuites: boolean;
  /** pytest only: its cases so far, by class and name. */
  seen?: Set<string>;
}

class JunitReader implements JunitListener {
  readonly #groups = new Groups();
  readonly #suites: SuiteElement[] = [];
  readonly #tallies: Tally[] = [];
  readonly #run: Pick<TestReport, 'startedAt' | 'failure' | 'fileRemedy' | 'namesHelpers'> = {};
  #hasSuite = false;
  #runner = '';
  #isPlaywright = false;
  /** Cypress writes one report for each spec, and names the file only on this first suite. */
  #rootSuiteFile?: string;

  enter(suite: SuiteElement): void {
    const outer = this.#tallies.at(-1);
    if (outer) outer.hasSuites = true;
    else {
      this.#hasSuite = true;
      this.#runner = suite.name;
      this.#isPlaywright = suite.isWrapper && suite.attributes.id !== undefined;
    }
    if (suite.name === 'Root Suite') this.#rootSuiteFile = suite.file;
    suite.file ??= this.#rootSuiteFile;
    if (!suite.isWrapper) this.#suites.push(suite);
    const seen =
      suite.name === 'pytest' || this.#runner === 'pytest tests' ? new Set<string>() : undefined;
    const counts = { testcases: 0, failing: 0, skipped: 0 };
    this.#tallies.push({ groups: new Set(), ...counts, hasSuites: false, seen });
    this.#run.startedAt = earlierOf(this.#run.startedAt, momentOf(suite.attributes.timestamp));
  }

  testcase(element: CaseElement): void {
    const { name, classname, file, seconds, message } = element;
    const names = {
      name,
      classname,
      file,
      suites: this.#suites,
      runner: this.#runner,
      isPlaywright: this.#isPlaywright,
    };
    const owner = ownerOf(names);
    const { title, suites, on } = titlesOf(names, owner);
    const durationMs = seconds === undefined ? undefined : seconds * 1000;
    const test: Case = { title, suites, status: element.status, durationMs, on, message };
    const group = this.#groups.of(owner);
    const tally = this.#tallies.at(-1);
    if (tally) this.#count(tally, group, test, element);

    if (classname === NODE_CLASS) this.#run.namesHelpers = true;
    if (!owner) {
      // pytest leaves a nameless testcase when it is interrupted.
      if (isFailing(test) || !name) this.#run.failure ??= { message };
      this.#run.fileRemedy ??= fileRemedyFor(this.#runner, classname);
    } else if (isFailing(test)) {
      if (isNamedAfterOwner(names, owner) || HOOK_NAME.test(name)) {
        group.failure ??= { message };
        return;
      }
    } else if (test.status === 'passed' && isNamedAfterOwner(names, owner)) return;
    group.cases.push(test);
  }

  leave(suite: SuiteElement): void {
    const tally = this.#tallies.pop() as Tally;
    if (!suite.isWrapper) {
      this.#suites.pop();
      if (tally.groups.size === 0) tally.groups.add(this.#groups.of(ownerOfSuite(suite)));
    }
    const failure = hiddenFailure(suite, tally);
    if (failure) {
      tally.failing++;
      if (suite.isWrapper || tally.testcases === 0) this.#failAround(tally, failure);
      else for (const group of tally.groups) group.failure ??= failure;
    }
    const [group] = tally.groups;
    if (group && tally.groups.size === 1 && !suite.isWrapper && !tally.hasSuites) {
      group.unlisted = (group.unlisted ?? 0) + unlistedIn(suite, tally, group);
    }

    const outer = this.#tallies.at(-1);
    if (!outer) return;
    outer.testcases += tally.testcases;
    outer.failing += tally.failing;
    for (const inner of tally.groups) outer.groups.add(inner);
  }

  report(): TestReport | undefined {
    if (!this.#hasSuite) return undefined;
    const groups = this.#groups.all();
    for (const group of groups) group.failure ??= failedSuiteIn(group);
    return { kind: 'tests', format: 'JUnit XML', groups, ...this.#run };
  }

  #failAround({ groups, testcases }: Tally, failure: Failure): void {
    const [group] = groups;
    if (testcases === 0 && group?.owner) group.failure ??= failure;
    else this.#run.failure ??= failure;
  }

  #count(tally: Tally, group: CaseGroup, test: Case, element: CaseElement): void {
    // Vitest writes a case that a bail or crash left unfinished as a clean one that took no time.
    const isUnfinished =
      element.seconds === 0 &&
      this.#runner === 'vitest tests' &&
      (tally.failing > 0 || this.#suites.at(-1)?.attributes.time === '0');
    if (isUnfinished && test.status === 'passed') test.status = 'skipped';
    // pytest-rerunfailures writes each attempt as a clean testcase.
    if (tally.seen) {
      const id = `${element.classname} ${element.name}`;
      if (tally.seen.has(id) && test.status === 'passed') test.status = 'flaky';
      tally.seen.add(detached(id));
    }
    tally.groups.add(group);
    tally.testcases++;
    if (isFailing(test)) tally.failing++;
    if (test.status === 'skipped' || test.status === 'expected-failure') tally.skipped++;
  }
}

function hiddenFailure({ failure, attributes }: SuiteElement, tally: Tally): Failure | undefined {
  const statesOne = Number(attributes.failures) > 0 || Number(attributes.errors) > 0;
  return failure ?? (statesOne && tally.failing === 0 ? {} : undefined);
}

function unlistedIn({ attributes }: SuiteElement, tally: Tally, { owner }: CaseGroup): number {
  if (tally.failing > 0) return 0;
  const skips = Number(attributes.skipped) - tally.skipped || 0;
  // mocha-junit-reporter counts pending cases and omits them; jest-junit lists todos uncounted.
  const miscount = isScriptOwner(owner) ? Number(attributes.tests) - tally.testcases || 0 : 0;
  return Math.max(skips, Math.abs(miscount));
}

/** Vitest writes a failed hook as a testcase named after the suite. */
function failedSuiteIn({ cases }: CaseGroup): Failure | undefined {
  const failed = cases.filter(({ status }) => status === 'failed');
  if (failed.length === 0) return undefined;
  const suites = new Set(
    cases.flatMap(({ suites }) => suites.map((_, last) => suites.slice(0, last + 1).join('\n'))),
  );
  const hook = failed.find((test) => suites.has([...test.suites, test.title].join('\n')));
  return hook && { message: hook.message };
}

function fileRemedyFor(runner: string, classname: string): string | undefined {
  if (runner === 'jest tests') {
    return 'Set JEST_JUNIT_ADD_FILE_ATTRIBUTE=true (jest-junit\'s "addFileAttribute"), or use "jest --json".';
  }
  return classname === NODE_CLASS
    ? 'Run the tests on Node 24 or later, whose JUnit reporter writes a "file" attribute.'
    : undefined;
}
