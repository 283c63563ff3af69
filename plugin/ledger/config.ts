import { statSync } from 'node:fs';
import { basename, dirname, parse, resolve } from 'node:path';
import { readPath } from './block.js';
import { Fields } from './fields.js';
import type { Fence } from './outline.js';
import type { Problem } from './problems.js';
import type { Ledger } from './types.js';

// The site's own files have these names.
const RESERVED_IDS = ['index', 'history'];
const VALID_ID = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]{0,99}$/u;

export function readConfig(
  path: string,
  fences: Fence[],
  problems: Problem[],
): Pick<Ledger, 'id' | 'repo'> | undefined {
  const [fence, ...extras] = fences.filter(({ kind }) => kind === 'config');
  if (!fence) {
    const message = 'no ledgerlight-config block. Add one that says where the repo is: "repo: ..".';
    problems.push({ message });
    return undefined;
  }
  for (const { line } of extras) {
    problems.push({ line, message: `a second config block; the first is on line ${fence.line}.` });
  }

  const fields = Fields.of(fence, problems);
  fields?.allowOnly(['repo', 'id'], 'the config block');
  return fields && { id: readId(path, fields), repo: readRepo(path, fields) };
}

function readRepo(ledgerPath: string, fields: Fields): string {
  const written = readPath(fields, 'repo');
  const repo = resolve(dirname(ledgerPath), written);
  if (!isFolder(repo)) {
    fields.refuse(`repo "${written}" is not a folder. It is relative to the ledger file.`, 'repo');
  }
  return repo;
}

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

export function readId(ledgerPath: string, fields: Fields): string {
  const id = (fields.optionalText('id')?.trim() ?? defaultId(ledgerPath)).normalize();
  if (RESERVED_IDS.includes(id.toLowerCase())) {
    fields.refuse(`the ledger id "${id}" is reserved. Set another "id" in this block.`, 'id');
  } else if (!VALID_ID.test(id)) {
    const rule = 'Set an "id" of letters, digits, ".", "_" and "-" in this block.';
    fields.refuse(`"${id}" cannot name the ledger in a URL. ${rule}`, 'id');
  }
  return id;
}

function defaultId(ledgerPath: string): string {
  const { name, dir } = parse(ledgerPath);
  return (/^(?:index|readme)$/i.test(name) ? basename(dir) : name)
    .replace(/[^\p{L}\p{M}\p{N}._-]+/gu, '-')
    .replace(/^[._-]+|-+$/g, '');
}
