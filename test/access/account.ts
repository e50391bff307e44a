import { PASSWORD } from "#test/clients";
import { issueKey } from "@/server/auth/keys/issue";
import { anyPerson, anyPersonWhoMayChange, type CallerName, type Operations, type Scene } from "./rules";

/** A key of whoever is calling. Those who are no person get the owner's. */
async function ownKey({ ctx }: Scene, caller: CallerName) {
  const name = /^(admin|colleague|stranger)(?!s)/.exec(caller)?.[1] ?? "owner";
  const { id } = await ctx.db.user.findUniqueOrThrow({ where: { email: `${name}@example.com` } });
  return { id: (await ctx.db.write((tx) => issueKey(ctx, tx, { user_id: id }, name))).id };
}

export const operations: Operations = {
  "account.rename": { allows: anyPersonWhoMayChange, input: () => ({ name: "Sam" }) },
  "account.changePassword": {
    allows: anyPersonWhoMayChange,
    input: () => ({ current_password: PASSWORD, new_password: PASSWORD }),
  },
  "account.access": { allows: anyPerson },
  "account.keys": { allows: anyPerson },
  "account.createKey": { allows: anyPersonWhoMayChange },
  "account.revokeKey": { allows: anyPersonWhoMayChange, input: ownKey },
};
