import { handleHook } from "@/client/claude-code/hook";
import { setUpClaudeCode } from "@/client/claude-code/set-up";
import { CommandError, warn } from "./errors";
import { report } from "./report";
import { run } from "./run";

const HELP = `Files reports with Debrief. Set DEBRIEF_URL to its address, and DEBRIEF_KEY to an agent's key.

  debrief-client report --type TYPE [FILE]       file JSON, CSV or markdown, from a file or a pipe
  debrief-client run --type TYPE -- COMMAND…     run a command, and file its output or its failure
  debrief-client setup-claude-code [--remove]    connect Claude Code in this project

Options of report and run:
  --type TYPE              such as ops.nightly_backup; keep it the same on every run
  --title TEXT             default: the type's name, such as "Nightly backup"
  --subject TEXT           what it is about, if one type is filed for several things
  --period-start DATE      the first date or time that it covers
  --period-end DATE        the last
  --idempotency-key TEXT   a repeat with the same key files nothing
  --retry-for TIME         how long to keep trying if Debrief is down (30s)
  --status STATUS          report only: ok, warning or error
  --json                   report only: print the receipt, in place of the report's address
  --timeout TIME           run only: stop the command after 90s, 15m, 2h…`;

const COMMANDS = new Map([
  ["report", report],
  ["run", run],
  ["setup-claude-code", setUpClaudeCode],
  ["claude-code-hook", handleHook],
]);

const [name = "--help", ...args] = process.argv.slice(2);
const own = [name, ...(args.includes("--") ? args.slice(0, args.indexOf("--")) : args)];

try {
  const command = COMMANDS.get(name);
  if (name === "help" || own.includes("--help") || own.includes("-h")) console.log(HELP);
  else if (command) await command(args);
  else throw new CommandError(`There is no command "${name}". Add --help to see what there is.`);
} catch (error) {
  // Node's errors about a file or an option have a code, and a message that names the cause.
  if (!(error instanceof CommandError || (error instanceof Error && "code" in error))) throw error;
  warn(error);
  process.exitCode = 1;
}
