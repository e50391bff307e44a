import type { Command } from "commander";

/** Prints a command's result: as JSON with `--json`, and otherwise for a person. */
export function print(command: Command, result: object, sentences: string): void {
  console.log(command.optsWithGlobals().json ? JSON.stringify(result) : sentences);
}
