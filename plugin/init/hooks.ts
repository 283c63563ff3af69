import { writeFileSync } from 'node:fs';
import { join, resolve, sep } from 'node:path';
import * as v from 'valibot';
import { InputError } from '../errors.js';
import { git } from '../repo/git.js';
import type { Repo } from '../repo/repo.js';
import { readText } from '../text.js';
import { type Change, create } from './changes.js';
import type { Commands } from './commands.js';

const CHECK_PATH = '.ledgerlight/check.sh';
const RUN_CHECK = `sh ${CHECK_PATH}`;
const SETTINGS_PATH = '.claude/settings.json';
const EXECUTABLE = 0o755;
const STOP_HOOK_SECONDS = 900;

const AgentSettings = v.looseObject({
  hooks: v.optional(v.looseObject({ Stop: v.optional(v.array(v.unknown())) })),
});

/** Both hooks run this script, so the project has one check to keep up. */
export function checkScript({ root }: Repo, { test, verify }: Commands): Change {
  const lines = [
    '#!/bin/sh',
    "# The project's check, run from the top of the repo. It fails while a loss is dark.",
    'status=0',
    ...[test, verify].flatMap((command) => (command ? `${command} || status=$?` : [])),
    'exit "$status"',
  ];
  return create(join(root, CHECK_PATH), `${lines.join('\n')}\n`, EXECUTABLE);
}

const PRE_PUSH = `#!/bin/sh
# Git's variables would point tests that make repositories of their own at this one.
for name in $(git rev-parse --local-env-vars); do unset "$name"; done
exec ${RUN_CHECK} </dev/null
`;

export async function prePushHook({ root }: Repo): Promise<Change> {
  const output = await git(root, ['rev-parse', '--git-common-dir', '--git-path', 'hooks/pre-push']);
  const [gitFolder, path] = output?.split('\n').map((line) => resolve(root, line)) ?? [];
  if (!gitFolder || !path)
    throw new InputError('--pre-push needs a git repository: run "git init".');

  if (![root, gitFolder].some((folder) => path.startsWith(folder + sep))) {
    throw new InputError(
      `core.hooksPath leads out of this repository, so a hook there would run for others too. Leave out --pre-push, or set core.hooksPath for this repository.`,
    );
  }
  const change = create(path, PRE_PUSH, EXECUTABLE);
  if (change.apply || readText(path).includes(CHECK_PATH)) return change;
  const advice = `You have a pre-push hook already. Add this line to it:\n\n${RUN_CHECK} || exit`;
  return { ...change, advice };
}

/** Registers `ledgerlight stop-hook` with Claude Code, beside whatever its settings hold. */
export function stopHook({ root }: Repo, { ledgerlight }: Commands): Change {
  const path = join(root, SETTINGS_PATH);
  const command = `"$CLAUDE_PROJECT_DIR"/${ledgerlight} stop-hook -- ${RUN_CHECK}`;
  const entry = { hooks: [{ type: 'command', command, timeout: STOP_HOOK_SECONDS }] };
  const change = create(path, asJson({ hooks: { Stop: [entry] } }));
  if (change.apply) return change;

  const text = readText(path);
  if (/ledgerlight\S* stop-hook/.test(text)) return change;
  const parsed = v.safeParse(v.pipe(v.string(), v.parseJson()), text);
  // Checked rather than parsed by the schema, which would reorder the user's keys.
  const settings = parsed.output;
  if (!parsed.success || Array.isArray(settings) || !v.is(AgentSettings, settings)) {
    throw new InputError(`${SETTINGS_PATH} is not a valid settings file. Mend it, then try again.`);
  }
  const hooks = { ...settings.hooks, Stop: [...(settings.hooks?.Stop ?? []), entry] };
  const merged = asJson({ ...settings, hooks }, /^[ \t]+/m.exec(text)?.[0]);
  return { path, action: 'Added to', apply: () => writeFileSync(path, merged) };
}

function asJson(value: unknown, indent = '  '): string {
  return `${JSON.stringify(value, undefined, indent)}\n`;
}
