import { afterAll, beforeAll, expect, test } from "vitest";
import { bearer } from "#test/clients";
import { FLOOD_AGENTS, floods, weather } from "./floods";
import { launch, MIB, type Rig } from "./rig";
import { FILING_PATHS, startPost } from "./senders";

let rig: Rig;
beforeAll(async () => void (rig = await launch(FLOOD_AGENTS)), 300_000);
afterAll(() => rig.discard());

test.for(Object.entries(floods))("others are served during %s", { timeout: 300_000 }, async ([, flood]) => {
  await weather(rig, flood, false);
});

// No byte of a body is ever sent, so an answer proves that none was waited for.
test.for(FILING_PATHS)("%s refuses before it reads a body", async (path) => {
  const statusFor = async (headers: Record<string, string>, length?: number) =>
    (await startPost(rig, { headers }, path, length).answer).status;

  for (const headers of [{}, bearer("dbf_unknown"), { cookie: "a=b", origin: rig.server.url }]) {
    expect([await statusFor(headers, MIB), await statusFor(headers)]).toEqual([401, 401]);
  }
  expect(await statusFor(rig.agent(1).headers, 17 * MIB)).toBe(413);
});

test("a caller who is only signing in may send very little", async () => {
  const anonymous = { headers: { origin: rig.server.url, "content-type": "application/json" } };
  expect((await startPost(rig, anonymous, "/api/auth/sign-in/email", 20_000).answer).status).toBe(413);
});
