import { onTestFinished } from "vitest";
import { startReceiver } from "#test/receiver";
import { anyPerson, anyPersonWhoMayChange, type Operations, type Rule, type Scene } from "./rules";

const OTHER_PEOPLE = {
  admin: 404,
  adminKey: 404,
  adminReadOnly: 404,
  colleague: 404,
  stranger: 404,
} as const;
const itsPerson: Rule = { ...anyPerson, ...OTHER_PEOPLE };
const itsPersonToChange: Rule = { ...anyPersonWhoMayChange, ...OTHER_PEOPLE };

/** Loopback by name, so that it may be saved; private addresses are off, so nothing is ever sent to it. */
export async function aWebhook() {
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  return { url: receiver.url.replace("127.0.0.1", "localhost"), attention_kinds: [] };
}

async function ownersWebhook({ owner }: Scene) {
  const { webhooks } = await owner.api.webhooks.list.query();
  return { id: (webhooks[0] ?? (await owner.api.webhooks.create.mutate(await aWebhook()))).id };
}

export const operations: Operations = {
  "webhooks.list": { allows: anyPerson },
  "webhooks.create": { allows: anyPersonWhoMayChange, input: aWebhook },
  "webhooks.update": { allows: itsPersonToChange, input: ownersWebhook },
  "webhooks.replaceSecret": { allows: itsPersonToChange, input: ownersWebhook },
  "webhooks.resume": { allows: itsPersonToChange, input: ownersWebhook },
  "webhooks.delete": { allows: itsPersonToChange, input: ownersWebhook },
  "webhooks.test": { allows: itsPersonToChange, input: ownersWebhook },
  "webhooks.deliveries": { allows: itsPerson, input: ownersWebhook },
};
