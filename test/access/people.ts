import { randomUUID } from "node:crypto";
import { PASSWORD } from "#test/doors";
import { addPerson } from "@/server/services/people/add";
import { anyone, anyPerson, type Operations, type Scene } from "./rules";

async function invitation({ ctx }: Scene) {
  const { url = "" } = await addPerson(ctx, { email: `${randomUUID()}@example.com`, role: "member" });
  return { token: new URL(url).searchParams.get("token"), password: PASSWORD };
}

export const operations: Operations = {
  "people.me": { allows: anyPerson },
  "people.inspectLink": { allows: anyone, input: invitation },
  "people.redeemLink": { allows: anyone, input: invitation },
};
