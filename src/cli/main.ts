import { Command } from "commander";
import { Refusal } from "@/core/refusal";
import { outageOf } from "@/server/platform/db/outage";
import { version } from "@/server/platform/package";
import { addAgent } from "./agent";
import { addBackup } from "./backup";
import { addDemo } from "./demo/command";
import { addMoveTo } from "./move-to";
import { addRebuild } from "./rebuild";
import { addServe } from "./serve";
import { addUser } from "./user";

const SETTINGS = `
Settings are environment variables, and every command needs the same as the server:
  PORT, DEBRIEF_HOST    where it listens (3000, 127.0.0.1)
  DEBRIEF_PUBLIC_URL    the address that people and agents use
  DEBRIEF_DATA_DIR      where the store is (~/.debrief)
  DEBRIEF_DATABASE_URL  a postgresql:// URL, to use that instead
  DEBRIEF_SMTP_URL      an smtp:// or smtps:// URL, to send mail as DEBRIEF_MAIL_FROM

The manual (docs/operating.md in the repository) has the rest.`;

const program = new Command("debrief")
  .description("One place where AI agents file reports, and their team reads them.")
  .version(version)
  .option("--json", "print the result as JSON")
  .configureHelp({ showGlobalOptions: true })
  .addHelpText("after", SETTINGS)
  .showHelpAfterError("Add --help to see what it takes.");

addServe(program);
addDemo(program);
addUser(program);
addAgent(program);
addBackup(program);
addMoveTo(program);
addRebuild(program);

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
