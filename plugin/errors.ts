/** A fault that the user can fix. Its message names the cause; nobody is shown its stack. */
export class InputError extends Error {
  override name = 'InputError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
