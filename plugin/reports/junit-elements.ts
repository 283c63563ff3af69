import { detached, excerpt } from './cases.js';
import type { SuiteNames } from './junit-names.js';
import { statusOfAttributes, statusOfChild, worseOf } from './junit-status.js';
import type { Failure, Status } from './types.js';
import { type Attributes, readXml, unescaped } from './xml.js';

/** A `testsuites` or `testsuite` element. */
export interface SuiteElement extends SuiteNames {
  isWrapper: boolean;
  /** Valid only until the suite is handed over. */
  attributes: Attributes;
  /** From a `failure` or `error` outside any testcase. */
  failure?: Failure;
}

export interface CaseElement {
  name: string;
  /** Like `file`, to be `detached` by whoever keeps a piece of it. */
  classname: string;
  file?: string;
  seconds?: number;
  status: Status;
  message?: string;
}

export interface JunitListener {
  enter(suite: SuiteElement): void;
  testcase(element: CaseElement): void;
  leave(suite: SuiteElement): void;
}

/** Playwright attaches this to an attempt that failed, even when a retry then passed. */
const FAILED_ATTEMPT = /\[\[ATTACHMENT\|[^\]\n]{0,1000}([\\/]error-context\.md\]\]|-retry\d+[\\/])/;

/** Hands over each suite and testcase as it streams by, and keeps none of the captured output. */
export function readElements(
  chunks: AsyncIterable<string>,
  listener: JunitListener,
): Promise<void> {
  const suites: SuiteElement[] = [];
  let testcase: CaseElement | undefined;
  /** The open elements inside the testcase. */
  const inside: string[] = [];

  return readXml(chunks, {
    open(name, attributes) {
      if (testcase) {
        if (inside.length === 0) addChild(testcase, name, attributes);
        else if (name === 'property' && attributes().name === 'fail') {
          testcase.status = worseOf(testcase.status, 'expected-failure');
        }
        inside.push(name);
      } else if (name === 'testcase') testcase = caseElement(attributes());
      else if (isSuite(name)) {
        const suite = suiteElement(name, attributes());
        suites.push(suite);
        listener.enter(suite);
      } else if (name === 'failure' || name === 'error') {
        const suite = suites.at(-1);
        if (suite) suite.failure ??= { message: messageIn(attributes().message) };
      }
    },
    text(text, isEscaped) {
      if (!testcase || inside.length === 0) return;
      if (inside[0] === 'failure' || inside[0] === 'error') {
        testcase.message ??= isEscaped ? messageIn(text) : excerpt(text);
      } else if (inside[0] === 'system-out' && !isEscaped && FAILED_ATTEMPT.test(text)) {
        if (testcase.status === 'passed') testcase.status = 'flaky';
      }
    },
    comment(text) {
      // node:test states its totals only here, and lists no test that failed around its subtests.
      const failures = /^ (?:fail|cancelled) ([1-9]\d*) $/.exec(text)?.[1];
      const [root] = suites;
      if (failures && root) root.attributes.failures = failures;
    },
    close(name) {
      if (inside.length > 0) inside.pop();
      else if (testcase) {
        listener.testcase(testcase);
        testcase = undefined;
      } else if (isSuite(name)) listener.leave(suites.pop() as SuiteElement);
    },
  });
}

function isSuite(name: string): boolean {
  return name === 'testsuite' || name === 'testsuites';
}

function suiteElement(tag: string, attributes: Attributes): SuiteElement {
  return {
    isWrapper: tag === 'testsuites',
    name: kept(attributes.name),
    file: kept(attributes.file ?? attributes.filepath) || undefined,
    hostname: kept(attributes.hostname),
    attributes,
  };
}

function caseElement(attributes: Attributes): CaseElement {
  const seconds = Number(attributes.time);
  return {
    name: kept(attributes.name),
    classname: unescaped(attributes.classname ?? ''),
    file: attributes.file ? unescaped(attributes.file) : undefined,
    seconds: Number.isFinite(seconds) ? seconds : undefined,
    status: statusOfAttributes(attributes),
  };
}

function addChild(testcase: CaseElement, name: string, attributes: () => Attributes): void {
  const status = statusOfChild(name, attributes);
  testcase.status = worseOf(testcase.status, status);
  if (status === 'failed' || status === 'flaky')
    testcase.message ??= messageIn(attributes().message);
}

function messageIn(escaped: string | undefined): string | undefined {
  return excerpt(escaped && unescaped(escaped.slice(0, 8000)));
}

function kept(value: string | undefined): string {
  return value ? detached(unescaped(value)) : '';
}
