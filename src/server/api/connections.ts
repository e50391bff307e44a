import { z } from "zod";
import { connectionsSchema, listConnections } from "@/server/auth/oauth/connections/list";
import { consentRequestSchema, describeRequest } from "@/server/auth/oauth/connections/request";
import { revokeConnection } from "@/server/auth/oauth/connections/revoke";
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

  request: signedIn
    .input(z.object({ client_id: text() }))
    .output(consentRequestSchema)
    .query(({ ctx, input }) => describeRequest(ctx, input.client_id)),
});
