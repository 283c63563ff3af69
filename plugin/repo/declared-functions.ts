import type { DeclaredCase, DeclaredTests } from './declared-tests.js';

// In these languages a test is a named function, so its first line is all that needs reading.
// Comments and strings are blanked first. What is not plainly a test is passed over.

const GO_NOISE = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|`[^`]*`|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'/g;
const GO_TEST = /^func\s+((Test|Fuzz|Example|Benchmark)(?!\p{Ll})[\p{L}\p{N}_]*)\s*\(/gmu;

export function declaredInGo(text: string): DeclaredTests {
  const cases = [...text.replace(GO_NOISE, '').matchAll(GO_TEST)]
    .filter(([, name]) => name !== 'TestMain')
    // An example without output is only compiled, and a benchmark runs only on request.
    .map(([, name = '', kind]) => declared(name, kind === 'Test' || kind === 'Fuzz'));
  return { cases, isOpenEnded: false };
}

const PYTHON_NOISE =
  /#.*|"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;
const PYTHON_LINE =
  /^([ \t]*)(?:@(.*)|(?:async +)?def +([\p{L}\p{N}_]+)|class +(\w+)(.*)|([\p{L}_].*))/gmu;

export function declaredInPython(text: string): DeclaredTests {
  const code = withBracketsOnOneLine(text.replace(PYTHON_NOISE, ''));
  // These apply to every test, as if they were its decorators.
  const fileMarks = /^pytestmark *=.*/m.exec(code)?.[0].replaceAll('pytest.mark.', '@mark.') ?? '';
  const cases = new Map<string, DeclaredCase>();
  let decorators = '';
  /** The top-level class being read, if pytest collects it, and the indent of its members. */
  let suite: { name: string; decorators: string; indent?: string } | undefined;

  for (const [, indent, decorator, name, className, bases = ''] of code.matchAll(PYTHON_LINE)) {
    if (indent === '') suite = undefined;
    else if (suite) suite.indent ??= indent;
    if (decorator !== undefined) decorators += `@${decorator}`;
    if (className && indent === '' && (/^Test/.test(className) || /TestCase\b/.test(bases))) {
      suite = { name: className, decorators };
    }
    if (name?.startsWith('test') && (indent === '' || indent === suite?.indent)) {
      const marks = decorators + (suite?.decorators ?? '');
      // Any other decorator may rename the function, or make a fixture of it.
      const isPlain = !/@(?!(pytest\.)?mark\.|(mock\.)?patch\b)/.test(marks);
      cases.set(`${suite?.name} ${name}`, {
        ...declared(name, isPlain && !code.includes('__test__')),
        suites: suite ? [suite.name] : [],
        marked: ALWAYS_XFAIL.test(fileMarks + marks) ? 'expected-failure' : undefined,
      });
    }
    if (name || className) decorators = '';
  }
  return { cases: [...cases.values()], isOpenEnded: true };
}

/** With no condition: nothing in brackets, or a first argument that is named. */
const ALWAYS_XFAIL =
  /@(pytest\.)?mark\.xfail\s*($|[@,\]]|\(\s*(\)|(reason|strict|raises|run)\s*=(?![^@]*condition)))/;

/** Python continues a line while a bracket is open. */
function withBracketsOnOneLine(code: string): string {
  let depth = 0;
  return code.replace(/[()[\]{}\r\n]/g, (char) => {
    if ('([{'.includes(char)) depth++;
    else if (')]}'.includes(char)) depth--;
    else if (depth > 0) return ' ';
    return char;
  });
}

const RUST_NOISE =
  /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|r(#+)"[\s\S]*?(?:"\1|$)|'\\?"'|"(?:\\[\s\S]|[^"\\])*"?/g;
const RUST_TEST = /((?:#\[[^\]]{0,200}\]\s*){1,20})(?:pub\s+)?(?:async\s+)?fn\s+(\w+)/g;

export function declaredInRust(text: string): DeclaredTests {
  const code = text.replace(RUST_NOISE, '');
  // Code for another platform or feature is not there to run, and a macro may never be used.
  const isAllBuilt = !/#!?\[cfg\((?!test\))|macro_rules!/.test(code);
  const cases = [...code.matchAll(RUST_TEST)]
    .filter(([, attributes = '']) => /#\[(\w+::)?test[\](]/.test(attributes))
    .map(([, attributes = '', name = '']) =>
      declared(name, isAllBuilt || attributes.includes('#[ignore')),
    );
  return { cases, isOpenEnded: true };
}

function declared(name: string, alwaysRuns: boolean): DeclaredCase {
  return { titleParts: [name], suites: [], occurs: alwaysRuns ? 'once' : 'often' };
}
