import { byPath, detached, MOCHA_HOOK } from './cases.js';
import type { Case, Owner } from './types.js';

/** What the elements of one case say about where it belongs. Each runner uses them its own way. */
export interface Names {
  name: string;
  classname: string;
  file?: string;
  /** Outermost first. */
  suites: readonly SuiteNames[];
  /** The root element's name, such as `jest tests`. */
  runner: string;
  isPlaywright: boolean;
}

export interface SuiteNames {
  name: string;
  file?: string;
  hostname?: string;
}

const SCRIPT = /\.([cm]?[jt]sx?|vue|svelte)$/i;
const SOURCE_FILE = /\.([cm]?[jt]sx?|vue|svelte|py|rb|php|feature|bats|sh|exs|dart|lua)$/i;
/** node:test gives every case this class name. */
export const NODE_CLASS = 'test';

export function ownerOf(names: Names): Owner | undefined {
  const { name, classname, file, suites, runner, isPlaywright } = names;
  // A case's own `file` is where it was written, which may be a helper or a base class.
  if (isPlaywright && SCRIPT.test(classname)) return byPath(classname);
  if (file?.endsWith('.py') && classname && !isInModule(classname, file)) return byName(classname);
  const path =
    suites.find((suite) => suite.file)?.file ??
    file ??
    suites.find((suite) => SOURCE_FILE.test(suite.name))?.name ??
    (SOURCE_FILE.test(classname) ? classname : undefined);
  if (path) return byPath(path);
  if (classname === NODE_CLASS) return SCRIPT.test(name) ? byPath(name) : undefined;

  // In JavaScript a class name is only a title.
  if (/^(jest|vitest|mocha) tests$/i.test(runner) || MOCHA_HOOK.test(name)) return undefined;
  if (!name && !classname) return undefined;

  const suite = suites.at(-1)?.name ?? '';
  // Go's converters shorten the package in `classname`, or leave it out.
  if (suite.includes('/') && (!classname || suite.endsWith(classname))) return byName(suite);
  if (classname) return classname === name && /\s/.test(name) ? undefined : byName(classname);
  // pytest names a module that it could not collect; others name the class in the suite.
  return byName(suite === 'pytest' || /^\w+(\.\w+)+$/.test(name) ? name : suite);
}

/** The file of a suite that lists no cases. */
export function ownerOfSuite({ name, file }: SuiteNames): Owner | undefined {
  return byPath(file ?? (SOURCE_FILE.test(name) ? name : undefined)) ?? byName(name);
}

export function isScriptOwner(owner: Owner | undefined): boolean {
  return owner?.by === 'path' && SCRIPT.test(owner.value);
}

export function titlesOf(names: Names, owner?: Owner): Pick<Case, 'title' | 'suites' | 'on'> {
  const { name, classname, suites } = names;
  if (!isScriptOwner(owner)) {
    const className = classname.slice(classname.lastIndexOf('.') + 1);
    return {
      title: name,
      suites: /^[A-Z]/.test(className) ? detached(className).split('$') : NO_SUITES,
    };
  }
  if (names.isPlaywright) {
    const on = suites.at(-1)?.hostname || undefined;
    return { ...split(on && name.startsWith(`[${on}] `) ? name.slice(on.length + 3) : name), on };
  }
  if (classname === NODE_CLASS || suites.length > 1) {
    // node:test escapes quotes twice.
    const titles = [...suites.map((suite) => suite.name), name].map((title) =>
      title.replaceAll('&quot;', '"'),
    );
    return { title: titles.pop() ?? '', suites: titles.filter((title) => !SCRIPT.test(title)) };
  }
  if (!classname || classname === name || SCRIPT.test(classname)) return split(name.trim());
  // mocha-junit-reporter writes the full title as `name`, and the case's own as `classname`.
  if (!names.file && name.endsWith(` ${classname}`)) {
    return { title: detached(classname), suites: [name.slice(0, -classname.length - 1)] };
  }
  return { title: name, suites: [detached(classname)] };
}

/** A testcase that stands for the file or class itself, since JUnit has no other way to say so. */
export function isNamedAfterOwner({ name, classname }: Names, owner: Owner): boolean {
  if (owner.by === 'path') {
    if (owner.value.endsWith('.py') && !classname) return true;
    if (!SOURCE_FILE.test(name)) return false;
    const path = `/${owner.value.replaceAll('\\', '/')}`;
    return path.endsWith(`/${name.replaceAll('\\', '/').replace(/^(\.{0,2}\/)+/, '')}`);
  }
  // `test_cart.py` often holds a `test_cart`.
  if (classname && name.startsWith('test')) return false;
  return !name || owner.value === name || owner.value.endsWith(`.${name}`);
}

/** What runners call a failure in a hook or on import. */
export const HOOK_NAME = new RegExp(
  [
    MOCHA_HOOK,
    /Test execution failure: |Test suite failed to run/,
    /^\((unnamed|unhandled error)\)$/,
    /^(setUpBeforeClass|tearDownAfterClass|setUpClass|tearDownClass|setUpModule|tearDownModule)\b/,
    /^(initializationError|executionError|classMethod)$/,
    /^(TestMain|Failure|\[(build|setup) failed\])$/,
  ]
    .map(({ source }) => source)
    .join('|'),
);

const NO_SUITES: string[] = [];

function split(name: string): Pick<Case, 'title' | 'suites'> {
  const suites = name.split(/ [>›] /);
  return { title: suites.pop() ?? '', suites };
}

function byName(name: string): Owner | undefined {
  // Words with spaces are a title, unless they are folders in a dotted module name.
  const isName = /^\S+$/.test(name) || /^[^.]+(\.[^.\s][^.]*)*\.\w+$/.test(name);
  return isName && name !== 'pytest' ? { by: 'name', value: name } : undefined;
}

function isInModule(classname: string, file: string): boolean {
  return `.${classname}.`.includes(`.${file.slice(0, -'.py'.length).replace(/[\\/]/g, '.')}.`);
}
