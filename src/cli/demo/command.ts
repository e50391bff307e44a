import type { Command } from "commander";
import { stopOnSignal } from "@/cli/serve";

export function addDemo(program: Command): void {
  program
    .command("demo")
    .description("serve a throwaway, simulated fleet")
    .action(async () => {
      console.log("Simulating eight weeks of reports…");
      const demo = await (await import("./run")).runDemo();
      stopOnSignal(demo);
      console.log(`Every agent, company and number is made up, and all of it goes when you stop the demo.
This link signs you in to the demo running at ${demo.link}\n`);
    });
}
