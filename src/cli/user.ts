import { text } from "node:stream/consumers";
import type { Command } from "commander";
import { ACCESS_KINDS } from "@/core/sign-in";
import { createPersonalKey } from "@/server/auth/keys/personal";
import { listAccessOf, type AccessList } from "@/server/auth/recovery/list";
import { issueResetLink } from "@/server/auth/recovery/reset-link";
import { unlinkIdentity } from "@/server/auth/sso/accounts";
import { addPerson } from "@/server/services/people/add";
import { print } from "./output";
import { withStore } from "./store";

const NO_ADMIN =
  "There is no admin yet, and the set-up link works only while there is no one. Add one with `debrief user add EMAIL --admin`.";

function describeReset({ access, url }: AccessList & { url: string }, compromised = false): string {
  // A connector names itself, so control characters must not reach the terminal.
  const rows = access.map(({ kind, name, created_at }) =>
    `  ${created_at}  ${ACCESS_KINDS[kind]}  ${name}`.replace(/\p{Cc}/gu, " ").trimEnd(),
  );
  return [
    compromised
      ? "These no longer read in their name. Their agents go on filing."
      : "These read in their name:",
    rows.join("\n") || "  Nothing.",
    !compromised &&
      "Might someone else have got in? Then run this again with --compromised, which ends them all now.",
    "This one-time link lets them back in. Using it signs them out elsewhere and revokes their personal keys:",
    `  ${url}\n`,
  ]
    .filter(Boolean)
    .join("\n\n");
}

export function addUser(program: Command): void {
  const user = program.command("user").description("manage people");

  user
    .command("add <email>")
    .description("add a person; without a password, print a link that lets them in")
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
        const invitation = added.url ? ` This one-time link lets them in:\n\n  ${added.url}\n` : "";
        print(
          command,
          added,
          `Added ${added.email}.${added.mailed ? " The server will mail them an invitation." : ""}${invitation}`,
        );
      },
    );

  user
    .command("reset <email>")
    .description("print a one-time link back into their account, and all that reads in their name")
    .option("--compromised", "someone else may have got in: end all that reads in their name now")
    .action(async (email: string, { compromised }: { compromised?: boolean }, command: Command) => {
      const reset = await withStore(async (ctx) => ({
        ...(await listAccessOf(ctx, email)),
        ...(await issueResetLink(ctx, { email, compromised, signs_in: true })),
      }));
      print(command, reset, describeReset(reset, compromised));
    });

  user
    .command("unlink <email>")
    .description("sign them out, and let another account at the identity provider become theirs")
    .action(async (email: string, _: object, command: Command) => {
      print(
        command,
        await withStore((ctx) => unlinkIdentity(ctx, email)),
        `Unlinked ${email} from single sign-on.`,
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
