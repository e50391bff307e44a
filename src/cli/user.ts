import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { createPersonalKey } from "@/server/auth/keys/personal";
import { addPerson } from "@/server/services/people/add";
import { issueResetLink } from "@/server/auth/passwords/links";
import { print } from "./output";
import { withStore } from "./store";

const NO_ADMIN =
  "There is no admin yet, and the set-up link works only while there is no one. Add one with `debrief user add EMAIL --admin`.";

export function addUser(program: Command): void {
  const user = program.command("user").description("manage people");

  user
    .command("add <email>")
    .description("add a person; without a password, print a link that sets one")
    .option("--admin", "make them an admin")
    .option("--password-stdin", "read their password from standard input")
    .action(
      async (email: string, options: { admin?: boolean; passwordStdin?: boolean }, command: Command) => {
        const password = options.passwordStdin
          ? (await text(process.stdin)).replace(/\r?\n$/, "")
          : undefined;
        const added = await withStore(
          async (ctx) => {
            const person = await addPerson(ctx, {
              email,
              password,
              role: options.admin ? "admin" : "member",
            });
            if (!(await ctx.db.user.findFirst({ where: { role: "admin" } }))) console.error(NO_ADMIN);
            return person;
          },
          { mayCreate: true },
        );
        const invitation = added.url ? ` This one-time link sets their password:\n\n  ${added.url}\n` : "";
        print(command, added, `Added ${added.email}.${invitation}`);
      },
    );

  user
    .command("reset <email>")
    .description("print a one-time link that sets a new password")
    .action(async (email: string, _: object, command: Command) => {
      const link = await withStore((ctx) => issueResetLink(ctx, email));
      print(
        command,
        link,
        `This one-time link sets a new password. Using it signs them out and revokes their personal keys:\n\n  ${link.url}\n`,
      );
    });

  user
    .command("key <email>")
    .description("make a personal key, which acts as that person")
    .option("--read-only", "let it read, and change nothing")
    .action(async (email: string, options: { readOnly?: boolean }, command: Command) => {
      const { key } = await withStore((ctx) =>
        createPersonalKey(ctx, { read_only: options.readOnly }, email),
      );
      print(command, { key }, `This key is shown only once:\n\n  ${key}\n`);
    });
}
