import { randomUUID } from "node:crypto";
import { personOf } from "@/server/access/actor";
import { openConnection } from "@/server/auth/oauth/connections/open";
import {
  anyPerson,
  anyPersonWhoMayChange,
  emailOf,
  itsManagers,
  type CallerName,
  type Operations,
  type Scene,
} from "./rules";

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

/** An app that reads as whoever is calling. */
async function ownConnection(scene: Scene, caller: CallerName) {
  const user = await scene.ctx.db.user.findUniqueOrThrow({ where: { email: emailOf(caller) } });
  return {
    id: await openConnection({ ...scene.ctx, actor: personOf(user) }, (await client(scene)).client_id, null),
  };
}

export const operations: Operations = {
  "connections.list": { allows: itsManagers, input: ({ name }) => ({ name }) },
  "connections.revoke": { allows: itsManagers, input: connection },
  "connections.mine": { allows: anyPerson },
  "connections.revokeMine": { allows: anyPersonWhoMayChange, input: ownConnection },
  "connections.request": { allows: anyPerson, input: client },
};
