import { randomUUID } from "node:crypto";
import { PASSWORD } from "#test/clients";
import { addPerson } from "@/server/services/people/add";
import { admins, adminsWhoMayChange, anyone, anyPerson, type Operations, type Scene } from "./rules";

async function invitation({ ctx }: Scene) {
  const { url = "" } = await addPerson(ctx, { email: `${randomUUID()}@example.com`, role: "member" });
  return { token: new URL(url).searchParams.get("token"), password: PASSWORD };
}

async function someone({ ctx }: Scene) {
  const { email } = await addPerson(ctx, { email: `${randomUUID()}@example.com`, role: "member" });
  return { email };
}

async function someoneLinked({ ctx }: Scene) {
  const { id, email } = await addPerson(ctx, { email: `${randomUUID()}@example.com`, role: "member" });
  await ctx.db.write((tx) =>
    tx.account.create({ data: { id, providerId: "oidc", accountId: id, userId: id } }),
  );
  return { email };
}

export const operations: Operations = {
  "people.me": { allows: anyPerson },
  "people.list": { allows: admins },
  "people.directory": { allows: anyPerson },
  "people.invite": { allows: adminsWhoMayChange, input: () => ({ email: `${randomUUID()}@example.com` }) },
  "people.access": { allows: admins, input: someone },
  "people.unlink": { allows: adminsWhoMayChange, input: someoneLinked },
  "people.resetLink": { allows: adminsWhoMayChange, input: someone },
  "people.setRole": {
    allows: adminsWhoMayChange,
    input: async (scene) => ({ ...(await someone(scene)), role: "admin" }),
  },
  "people.deactivate": { allows: adminsWhoMayChange, input: someone },
  "people.reactivate": { allows: adminsWhoMayChange, input: someone },
  "people.singleSignOn": { allows: anyone },
  "people.inspectLink": { allows: anyone, input: invitation },
  "people.redeemLink": { allows: anyone, input: invitation },
};
