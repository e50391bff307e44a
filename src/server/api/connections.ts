import { z } from "zod";
import { connectionsSchema, listConnections, listOwnConnections } from "@/server/auth/oauth/connections/list";
import { consentRequestSchema, describeRequest } from "@/server/auth/oauth/connections/request";
import { revokeConnection, revokeOwnConnection } from "@/server/auth/oauth/connections/revoke";
import { rest } from "./meta";
import { byId, byName, done, text } from "./schemas";
import { router, signedIn } from "./trpc";

export const connectionsRouter = router({
  list: signedIn
    .meta(
      rest("GET", "/agents/{name}/connections", "List an agent's OAuth connections", {
        refuses: ["FORBIDDEN"],
      }),
    )
    .input(byName)
    .output(connectionsSchema)
    .query(({ ctx, input }) => listConnections(ctx, input.name)),

  revoke: signedIn
    .meta(rest("DELETE", "/agents/{name}/connections/{id}", "Revoke an OAuth connection"))
    .input(byName.extend(byId.shape).strict())
    .output(done)
    .mutation(({ ctx, input }) => revokeConnection(ctx, input)),

  mine: signedIn
    .meta(rest("GET", "/me/connections", "List the apps that you have connected", { refuses: ["FORBIDDEN"] }))
    .output(connectionsSchema)
    .query(({ ctx }) => listOwnConnections(ctx)),

  revokeMine: signedIn
    .meta(rest("DELETE", "/me/connections/{id}", "Revoke an app that you connected"))
    .input(byId.strict())
    .output(done)
    .mutation(({ ctx, input }) => revokeOwnConnection(ctx, input.id)),

  request: signedIn
    .input(z.object({ client_id: text() }))
    .output(consentRequestSchema)
    .query(({ ctx, input }) => describeRequest(ctx, input.client_id)),
});
