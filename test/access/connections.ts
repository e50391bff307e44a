import { randomUUID } from "node:crypto";
import { personOf } from "@/server/access/actor";
import { openConnection } from "@/server/auth/oauth/connections/open";
import { anyPerson, itsManagers, type Operations, type Scene } from "./rules";

async function client({ ctx }: Scene) {
  const id = randomUUID();
  await ctx.db.oauthClient.create({ data: { id, clientId: id, redirectUris: "[]" } });
  return { client_id: id };
}

async function connection(scene: Scene) {
  const { ctx, name, owner } = scene;
  const asOwner = { ...ctx, actor: personOf({ ...owner, role: "member" }) };
  return {
    name,
    id: await openConnection(asOwner, (await client(scene)).client_id, { name, is_new: false }),
  };
}

export const operations: Operations = {
  "connections.list": { allows: itsManagers, input: ({ name }) => ({ name }) },
  "connections.revoke": { allows: itsManagers, input: connection },
  "connections.request": { allows: anyPerson, input: client },
};
