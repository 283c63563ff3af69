import { InputError } from '../errors.js';
import { inMegabytes, LIMITS } from '../limits.js';
import { oneLine } from '../words.js';

interface Particulars {
  remedy: string;
  absent?: boolean;
  privateDetail?: string;
}

/** A source that cannot be read. Its message and remedy are safe to publish, as a `Reason`. */
export class SourceError extends InputError {
  override name = 'SourceError';
  readonly remedy: string;
  /** Known not to exist (no such file, or a plain 404), rather than out of reach. */
  readonly absent: boolean;
  /** For a terminal only: the full path, or the host. Never a token or a URL's query. */
  readonly privateDetail?: string;

  constructor(detail: string, { remedy, absent = false, privateDetail }: Particulars) {
    super(oneLine(detail));
    this.remedy = remedy;
    this.absent = absent;
    this.privateDetail = privateDetail;
  }
}

export function tooLarge(name: string): SourceError {
  return new SourceError(`${name} is over the limit of ${inMegabytes(LIMITS.reportBytes)}`, {
    remedy: 'Leave captured output and attachments out of it, or split the run into shards.',
  });
}

/** The code of a system error, such as `EACCES`. Its message would quote a path or a host. */
export function codeOf(error: unknown): string | undefined {
  if (!(error instanceof Error)) return undefined;
  return 'code' in error && typeof error.code === 'string' ? error.code : codeOf(error.cause);
}
