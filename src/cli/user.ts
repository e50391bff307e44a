import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { issueKey } from "@/server/services/keys/issue";
import { addPerson } from "@/server/services/people/add";
import { findUser } from "@/server/services/people/find";
import { issueResetLink } from "@/server/services/people/link";
import { print } from "./output";
import { withStore } from "./store";

export function addUser(program: Command): void {
  const user = program.command("user").description("manage people");

  user
    .command("add <email>")
    .description("add a person")
    .option("--admin", "make them an admin")
    .option("--password-stdin", "read their password from standard input")
    .action(
      async (email: string, options: { admin?: boolean; passwordStdin?: boolean }, command: Command) => {
        const password = options.passwordStdin
          ? (await text(process.stdin)).replace(/\r?\n$/, "")
          : undefined;
        const added = await withStore((ctx) =>
          addPerson(ctx, { email, password, role: options.admin ? "admin" : "member" }),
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
    .description("make a personal key")
    .option("--read-only", "let it read, and change nothing")
    .action(async (email: string, options: { readOnly?: boolean }, command: Command) => {
      const { key } = await withStore((ctx) =>
        ctx.db.write(async (tx) => {
          const holder = await findUser(tx, email);
          return issueKey(ctx, tx, { user_id: holder.id, read_only: options.readOnly }, holder.email);
        }),
      );
      print(command, { key }, `This key is shown only once:\n\n  ${key}\n`);
    });
}
