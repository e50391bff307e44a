import type { Command } from "commander";
import { createAgent } from "@/server/services/agents/create";
import { findUser } from "@/server/services/people/find";
import { print } from "./output";
import { withStore } from "./store";

export function addAgent(program: Command): void {
  program
    .command("agent")
    .description("manage agents")
    .command("add <name>")
    .description("add an agent, and print its first key")
    .requiredOption("--owner <email>", "who owns it")
    .option("--read-fleet", "let it read what its owner can read as a member")
    .action(async (name: string, options: { owner: string; readFleet?: boolean }, command: Command) => {
      const agent = await withStore(async (ctx) => {
        const owner = await findUser(ctx.db, options.owner);
        return createAgent(ctx, { name, owner_id: owner.id, read_fleet: options.readFleet ?? false });
      });
      print(command, agent, `Added ${agent.name}. Its key is shown only once:\n\n  ${agent.key}\n`);
    });
}
