/** A problem with the user's input or files, which the command line prints without a stack trace. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

/** The user asked for something that does not exist or cannot be done, which is exit status 2. */
export class UsageError extends InputError {}

/** The operating system's reason for a failure, without the call and the path that Node adds. */
export function reasonOf(error: unknown): string {
  return (error as Error).message.replace(/^E[A-Z]+: ([^,]*),.*/s, '$1');
}
