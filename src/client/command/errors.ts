/** A fault that the person can mend, so its message is printed with no stack. */
export class CommandError extends Error {}

/** The server read the request and turned it down. */
export class Refused extends CommandError {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }

  /** Whether the content was at fault, so that sending it again cannot help. */
  get isOfContent(): boolean {
    return [400, 409, 413].includes(this.status);
  }
}

export function warn(problem: unknown): void {
  process.stderr.write(`debrief-client: ${problem instanceof Error ? problem.message : String(problem)}\n`);
}
