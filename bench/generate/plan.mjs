export const SMALL = { losses: 12, files: 50, cases: 500, rounds: 15 };
export const MEDIUM = { losses: 200, files: 1000, cases: 20_000, rounds: 9 };
export const LARGE = { losses: 2000, files: 10_000, cases: 200_000, rounds: 3 };
export const SIZES = [SMALL, MEDIUM, LARGE];

const NOUNS = 'refund invoice order coupon payout ticket account parcel export session'.split(' ');
const VERBS = 'refuses keeps rounds retries expires records hides merges splits audits'.split(' ');
const STATES = 'late partial duplicate foreign empty disputed cancelled oversized'.split(' ');
const FILES_IN_A_FOLDER = 50;

export const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/** Park and Miller's generator: the same project on every machine. */
function seeded(seed) {
  let state = seed;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}

/**
 * What a project holds, before any file is written. Each loss cites two test files of its own and
 * a symbol, so one failing case darkens exactly one loss.
 */
export function planProject({ losses, files, cases, language = 'ts' }) {
  const random = seeded(20_270_301);
  const pick = (words) => words[random(words.length)];

  const tests = times(files, (number) => {
    const folder = `area${Math.floor(number / FILES_IN_A_FOLDER)}`;
    const name = `${pick(NOUNS)}${number}`;
    const [path, source] =
      language === 'go'
        ? [`${folder}/${name}_test.go`, `${folder}/${name}.go`]
        : [`test/${folder}/${name}.test.ts`, `lib/${folder}/${name}.ts`];
    const planCase = (index) => ({
      title: `${pick(VERBS)} a ${pick(STATES)} ${pick(NOUNS)} on day ${index + 1}`,
      goName: `Test_${name}_day${index + 1}`,
      amount: random(10_000),
      duration: random(40_000) / 1000,
    });
    return {
      folder,
      name,
      path,
      source,
      symbol: `settle_${name}`,
      cases: times(cases / files, planCase),
    };
  });

  const stride = Math.floor(files / losses);
  const planLoss = (index) => ({
    id: `L${index + 1}`,
    title: `A ${pick(STATES)} ${pick(NOUNS)} is settled twice when its ${pick(NOUNS)} is ${pick(STATES)}.`,
    tests: tests.slice(index * stride, index * stride + 2),
  });
  return { language, tests, losses: times(losses, planLoss) };
}

/** The plan's test files, with a failure in the last case that the last loss rests on. */
export function withOneFailure({ tests, losses }) {
  const failing = losses.at(-1).tests.at(-1);
  const cases = failing.cases.with(-1, { ...failing.cases.at(-1), failed: true });
  return tests.map((test) => (test === failing ? { ...test, cases } : test));
}
