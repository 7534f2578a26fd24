// Failures whose message is for the user.

/** Throws an error with the message `otherwise`, unless the condition holds. */
export function need(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new Error(otherwise);
}

/** The message of whatever was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
