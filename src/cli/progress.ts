/** Runs long work under a progress bar. The bar is written to stderr, so `--json` output stays whole. */
export async function withProgress<Result>(
  verb: string,
  noun: string,
  work: (onProgress: (done: number, total: number) => void) => Promise<Result>,
): Promise<Result> {
  const { SingleBar } = await import("cli-progress");
  const bar = new SingleBar({
    format: `${verb} [{bar}] {percentage}%, {value} of {total} ${noun}`,
    noTTYOutput: true,
    // Left alone, the bar turns line wrapping off, and Ctrl-C would leave it so.
    linewrap: true,
  });
  return work((done, total) => (bar.isActive ? bar.update(done) : bar.start(total, done))).finally(() =>
    bar.stop(),
  );
}
