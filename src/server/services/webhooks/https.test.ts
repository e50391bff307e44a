import { Webhook } from "standardwebhooks";
import { expect, onTestFinished, test } from "vitest";
import { makeCertificate } from "#test/certificate";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { at } from "#test/instances";
import { spawnServer } from "#test/process";
import { startReceiver } from "#test/receiver";
import { team } from "#test/server";

test("an alert reaches an HTTPS receiver only once its certificate is trusted", async () => {
  const certificate = makeCertificate();
  onTestFinished(certificate.remove);
  const receiver = await startReceiver(certificate);
  onTestFinished(receiver.close);
  const { env, owner, scout, stop } = await team({ env: { DEBRIEF_WEBHOOK_ALLOW_PRIVATE: "true" } });
  const { id, secret } = await owner.api.webhooks.create.mutate({ url: receiver.url });
  expect(await owner.api.webhooks.test.mutate({ id })).toEqual({
    delivered: false,
    result: expect.stringContaining("certificate is not trusted"),
  });
  expect(receiver.requests).toEqual([]);

  await stop();
  const server = await spawnServer({ ...env, NODE_EXTRA_CA_CERTS: certificate.file });
  onTestFinished(() => server.stop());
  await at(server, scout).api.reports.create.mutate(aReport({ status: "error" }));
  await eventually(() => expect(receiver.requests).toHaveLength(1));
  const [{ body, headers }] = receiver.requests;
  expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: "attention.opened" });
});
