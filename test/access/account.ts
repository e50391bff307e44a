import { PASSWORD } from "#test/clients";
import { issueKey } from "@/server/auth/keys/issue";
import {
  anyPerson,
  anyPersonWhoMayChange,
  emailOf,
  type CallerName,
  type Operations,
  type Scene,
} from "./rules";

/** A key of whoever is calling. */
async function ownKey({ ctx }: Scene, caller: CallerName) {
  const email = emailOf(caller);
  const { id } = await ctx.db.user.findUniqueOrThrow({ where: { email } });
  return { id: (await ctx.db.write((tx) => issueKey(ctx, tx, { user_id: id }, email))).id };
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
