import { InputError } from '../errors.js';
import { LIMITS } from '../limits.js';

const RUN_AGAIN = 'Run the tests again, and let the runner finish writing its report.';

/** Its message follows the file's name, as in `is empty`, and quotes nothing from the file. */
export class ReportError extends InputError {
  override name = 'ReportError';

  constructor(
    message: string,
    readonly remedy = RUN_AGAIN,
  ) {
    super(message);
  }
}

export function cutShort(): ReportError {
  return new ReportError('is cut short');
}

export function nestedTooDeeply(): ReportError {
  return new ReportError(
    `is nested past the limit of ${LIMITS.nesting} levels`,
    'Supply the report as the runner wrote it, or nest its suites less deeply.',
  );
}
