import { once } from "node:events";
import { request } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { bearer } from "#test/clients";
import { aReport } from "#test/examples";
import { team } from "#test/server";
import { LIMITS } from "@/core/limits";
import { operator, personOf, type Actor } from "@/server/access/actor";
import { createAdmission } from "./admission";

const MIB = 1024 * 1024;

test("slow uploads hold up no one else's large report, and are themselves taken in the end", async () => {
  const { url, scout, owner, agent } = await team();
  const uploads = [];
  for (const [index, length] of [16 * MIB, 16 * MIB, 16 * MIB, undefined, undefined, undefined].entries()) {
    const { key } = await agent(`slow-${index}`, owner);
    const headers = { ...bearer(key), ...(length && { "content-length": length }) };
    const upload = request(`${url}/api/reports`, { method: "POST", headers }).on("error", () => undefined);
    onTestFinished(() => void upload.destroy());
    upload.write(Buffer.alloc(200_000, " "));
    uploads.push(upload);
  }

  const large = aReport({ payload: { notes: "word ".repeat(40_000) } });
  for (let round = 0; round < 2; round++)
    expect((await scout.rest("POST", "/reports", large)).status).toBe(201);
  const [answer] = await once(uploads.at(-1).end(JSON.stringify(aReport())), "response");
  expect(answer.resume().statusCode).toBe(201);
});

test("bodies that are arriving take bounded memory, and all get through", async () => {
  const admission = createAdmission();
  const held = new Set<() => void>();
  const uploads = Array.from({ length: 10 }, async (_, index) => {
    const listeners: (() => void)[] = [];
    const request = {
      hasEnded: () => false,
      onEnd: (end: () => void) => void listeners.push(end),
      abort() {},
    };
    const { reserveUpload } = admission.reservationsFor(operator(`sender ${index}`), request);
    await reserveUpload(LIMITS.requestBytes, LIMITS.requestBytes);
    held.add(() => listeners.forEach((end) => end()));
  });

  const rounds = [];
  while (rounds.length < 3) {
    await new Promise(setImmediate);
    rounds.push(held.size);
    for (const end of held) end();
    held.clear();
  }
  expect(rounds).toEqual([6, 2, 2]);
  await Promise.all(uploads);
});

test("visitors who never finish reading leave room for anyone else's largest request", async () => {
  const admission = createAdmission();
  const admitted: string[] = [];
  const ends: (() => void)[] = [];
  const request = { hasEnded: () => false, onEnd: (end: () => void) => void ends.push(end), abort() {} };
  const reserve = (actor: Actor, bytes: number) =>
    admission
      .reservationsFor(actor, request)
      .reserveMemory(bytes)
      .then(() => admitted.push(actor.kind));

  const maker = personOf({ id: "maker", email: "maker@example.com", role: "member" });
  const visits = Array.from({ length: 20 }, (_, index) =>
    reserve(
      { kind: "visitor", linkId: `${index}`, shows: "report", reportId: "large", maker },
      LIMITS.payloadBytes,
    ),
  );
  await new Promise(setImmediate);
  await reserve(maker, LIMITS.requestBytes);
  expect(admitted).toEqual(["visitor", "visitor", "person"]);

  while (ends.length > 0) {
    for (const end of ends.splice(0)) end();
    await new Promise(setImmediate);
  }
  await Promise.all(visits);
});
