import { hash } from 'node:crypto';
import type { Source } from '../settings.js';
import { SourceError } from './errors.js';
import { download } from './remote/download.js';
import { downloadedFiles } from './remote/downloaded-files.js';
import { withProgress } from './remote/progress.js';
import { type Reply, tokenHeaders } from './remote/request.js';
import type { SourceContext, SourceFile } from './types.js';

/** A file or archive at a web address. */
export async function open(source: Source, { wait }: SourceContext): Promise<SourceFile[]> {
  const url = parseAddress(source.location);
  // The host, the folders and the query may each be a secret.
  const name = `${url.protocol}//…/${url.pathname.split('/').at(-1)}`;
  const { body, headers } = await withProgress(
    download({
      url,
      name,
      wait,
      headers: headersFor(source, name),
      refusal: (reply) => refusal(reply, name, url),
    }),
  );
  return downloadedFiles(body, {
    name,
    identity: hash('sha256', url.href),
    discovered: false,
    modifiedAt: Date.parse(headers.get('last-modified') ?? '') || undefined,
  });
}

function parseAddress(location: string): URL {
  const url = URL.parse(location);
  if (!url) {
    throw new SourceError('a source is not a valid web address', {
      remedy: 'Write it in full, as https://host/path.',
    });
  }
  if (url.username || url.password) {
    throw new SourceError("a source's web address holds a user name or password", {
      remedy: 'Put the token in an environment variable, and name that in tokenEnv (--token-env).',
    });
  }
  return url;
}

function headersFor({ tokenEnv, tokenHeader }: Source, name: string): Headers {
  if (tokenEnv === undefined) return new Headers();
  const token = process.env[tokenEnv]?.trim();
  if (!token) {
    // Someone may have given the token itself, and this message is published.
    const variable = /^[A-Z][A-Z_]*\d{0,2}$/.test(tokenEnv) ? tokenEnv : 'that tokenEnv names';
    throw new SourceError(`${name} needs a token, but the variable ${variable} is not set`, {
      remedy: "Set it in the build's environment. tokenEnv takes a variable's name, not its value.",
    });
  }
  return tokenHeaders(
    tokenHeader ?? 'authorization',
    tokenHeader ? token : `Bearer ${token}`,
    name,
  );
}

function refusal({ status }: Reply, name: string, url: URL): SourceError {
  const privateDetail = url.origin;
  if (status === 401 || status === 403) {
    return new SourceError(`access to ${name} was refused (HTTP ${status})`, {
      remedy: 'Name a variable that holds a valid token in tokenEnv (--token-env).',
      privateDetail,
    });
  }
  if (status === 404 || status === 410) {
    const state = status === 404 ? 'was not found' : 'is gone';
    return new SourceError(`${name} ${state} (HTTP ${status})`, {
      remedy: 'Check the address, that the report was uploaded, and whether it needs a token.',
      absent: status === 404,
      privateDetail,
    });
  }
  return new SourceError(`${name} was answered with HTTP ${status}, not a file`, {
    remedy: 'Give the address of the file itself.',
    privateDetail,
  });
}
