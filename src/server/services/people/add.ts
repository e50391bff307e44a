import { z } from "zod";
import { tidyEmail } from "@/core/people";
import { badRequest, quote, Refusal } from "@/core/refusal";
import type { Role } from "@/server/access/actor";
import { audit } from "@/server/access/audit";
import { assertAdmin, assertMayChange } from "@/server/access/policy";
import type { Transaction } from "@/server/platform/database";
import type { User } from "@/server/platform/generated/sqlite/client";
import { randomId } from "@/server/platform/random";
import type { Context } from "@/server/services/context";
import { issueLink } from "./link";
import { hashNewPassword, storePassword } from "./password";

interface NewPerson {
  email: string;
  role: Role;
  name?: string;
}

export async function insertUser(ctx: Context, tx: Transaction, person: NewPerson): Promise<User> {
  const email = tidyEmail(person.email);
  if (!z.email().safeParse(email).success) {
    throw badRequest(`email ${quote(person.email)} is not an address. Write it like name@example.com.`);
  }
  if (await tx.user.findUnique({ where: { email } })) {
    throw new Refusal("CONFLICT", `${email} is already here. To let them in again, make a reset link.`);
  }

  const name = person.name?.trim() || email.slice(0, email.indexOf("@"));
  const user = await tx.user.create({ data: { id: randomId(), email, name, role: person.role } });
  await audit(ctx, tx, "user.add", email, { role: person.role });
  return user;
}

/** Without a password, `url` is a one-time link to set one. */
export async function addPerson(
  ctx: Context,
  { password, ...person }: NewPerson & { password?: string },
): Promise<{ id: string; email: string; url?: string }> {
  assertAdmin(ctx.actor);
  assertMayChange(ctx.actor);
  const hash = password === undefined ? undefined : await hashNewPassword(password);

  return ctx.db.write(async (tx) => {
    const { id, email } = await insertUser(ctx, tx, person);
    if (!hash) return { id, email, url: await issueLink(ctx, tx, id) };
    await storePassword(tx, id, hash);
    return { id, email };
  });
}
