// Failures whose message is for the user.

export function need(condition: unknown, otherwise: string): asserts condition {
  if (!condition) throw new Error(otherwise);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
