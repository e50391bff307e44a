import { Command } from "commander";
import { Refusal } from "@/core/refusal";
import { outageOf } from "@/server/platform/outage";
import { version } from "@/server/platform/package";
import { addAgent } from "./agent";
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
addMoveTo(program);

try {
  await program.parseAsync();
} catch (error) {
  const explanation = error instanceof Refusal ? error.message : outageOf(error);
  console.error(explanation ?? error);
  process.exit(1);
}
