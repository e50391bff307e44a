import { Command } from "commander";
import { Refusal } from "@/core/refusal";
import { outageOf } from "@/server/platform/outage";
import { version } from "@/server/platform/package";
import { addAgent } from "./agent";
import { addBackup } from "./backup";
import { addDemo } from "./demo/command";
import { addMoveTo } from "./move-to";
import { addServe } from "./serve";
import { addUser } from "./user";

const program = new Command("debrief")
  .description("One place where AI agents file reports, and their team reads them.")
  .version(version)
  .option("--json", "print the result as JSON")
  .configureHelp({ showGlobalOptions: true });

addServe(program);
addDemo(program);
addUser(program);
addAgent(program);
addBackup(program);
addMoveTo(program);

try {
  await program.parseAsync();
} catch (error) {
  // A file or folder that cannot be used needs no stack: the system's message names it.
  const isPlain =
    error instanceof Refusal || (error instanceof Error && "syscall" in error && "path" in error);
  const explanation = isPlain ? error.message : outageOf(error);
  console.error(explanation ?? error);
  process.exit(1);
}
