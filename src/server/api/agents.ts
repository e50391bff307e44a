import { z } from "zod";
import { NAME_LENGTH } from "@/core/people";
import { asPerson } from "@/server/access/policy";
import { keySchema } from "@/server/auth/keys/list";
import { createAgent } from "@/server/services/agents/create";
import { deleteAgent } from "@/server/services/agents/delete";
import { createAgentKey, listAgentKeys, revokeAgentKey } from "@/server/services/agents/keys";
import { agentSchema, getAgent, listAgents } from "@/server/services/agents/list";
import { setShare } from "@/server/services/agents/share";
import { changeOwner, setReadFleet } from "@/server/services/agents/update";
import { rest } from "./meta";
import { byId, byName, done, nextCursor, paging, text } from "./schemas";
import { router, signedIn } from "./trpc";

const share = byName.extend({ email: text().describe("A person's email, or `everyone` for all members.") });

export const agentsRouter = router({
  list: signedIn
    .meta(rest("GET", "/agents", "List agents"))
    .input(z.object({ ...paging, search: text().optional().describe("Part of a name.") }).prefault({}))
    .output(z.object({ agents: z.array(agentSchema), next_cursor: nextCursor }))
    .query(({ ctx, input }) => listAgents(ctx, input)),

  get: signedIn
    .meta(rest("GET", "/agents/{name}", "Read an agent"))
    .input(byName)
    .output(agentSchema.extend({ report_count: z.number() }))
    .query(({ ctx, input }) => getAgent(ctx, input.name)),

  create: signedIn
    .meta(rest("POST", "/agents", "Add an agent with its first key", { status: 201, refuses: ["CONFLICT"] }))
    .input(byName.extend({ read_fleet: z.boolean().default(false) }).strict())
    .output(z.object({ name: z.string(), key: z.string() }))
    .mutation(({ ctx, input }) => createAgent(ctx, { ...input, owner_id: asPerson(ctx.actor).userId })),

  delete: signedIn
    .meta(rest("DELETE", "/agents/{name}", "Delete an agent with its reports"))
    .input(byName.strict())
    .output(done)
    .mutation(({ ctx, input }) => deleteAgent(ctx, input.name)),

  changeOwner: signedIn
    .meta(
      rest("PUT", "/agents/{name}/owner", "Pass an agent to a new owner, which turns read_fleet off", {
        refuses: ["CONFLICT"],
      }),
    )
    .input(byName.extend({ email: text() }).strict())
    .output(done)
    .mutation(({ ctx, input }) => changeOwner(ctx, input)),

  setReadFleet: signedIn
    .meta(rest("PUT", "/agents/{name}/read-fleet", "Set whether an agent reads what its owner can"))
    .input(byName.extend({ read_fleet: z.boolean() }).strict())
    .output(done)
    .mutation(({ ctx, input }) => setReadFleet(ctx, input)),

  share: signedIn
    .meta(
      rest("POST", "/agents/{name}/shares", "Share an agent, or change a share", { refuses: ["CONFLICT"] }),
    )
    .input(
      share
        .extend({ can_reply: z.boolean().default(false).describe("Also let them answer and leave notes.") })
        .strict(),
    )
    .output(done)
    .mutation(({ ctx, input }) => setShare(ctx, input, true)),

  unshare: signedIn
    .meta(rest("DELETE", "/agents/{name}/shares/{email}", "End a share"))
    .input(share.strict())
    .output(done)
    .mutation(({ ctx, input }) => setShare(ctx, input, false)),

  keys: signedIn
    .meta(rest("GET", "/agents/{name}/keys", "List an agent's keys", { refuses: ["FORBIDDEN"] }))
    .input(byName)
    .output(z.object({ keys: z.array(keySchema) }))
    .query(({ ctx, input }) => listAgentKeys(ctx, input.name)),

  createKey: signedIn
    .meta(rest("POST", "/agents/{name}/keys", "Make another key for an agent", { status: 201 }))
    .input(byName.extend({ label: text(NAME_LENGTH).optional() }).strict())
    .output(z.object({ id: z.string(), key: z.string() }))
    .mutation(({ ctx, input }) => createAgentKey(ctx, input)),

  revokeKey: signedIn
    .meta(rest("DELETE", "/agents/{name}/keys/{id}", "Revoke an agent's key"))
    .input(byName.extend(byId.shape).strict())
    .output(done)
    .mutation(({ ctx, input }) => revokeAgentKey(ctx, input)),
});
