import { z } from "zod";
import { tidyEmail } from "@/core/people";
import { badRequest, quote, Refusal } from "@/core/refusal";
import type { Actor, Role } from "@/server/access/actor";
import { audit } from "@/server/access/audit";
import type { Transaction } from "@/server/platform/db/database";
import type { User } from "@/server/platform/generated/sqlite/client";
import type { Platform } from "@/server/platform/platform";
import { randomId } from "@/server/platform/random";

export interface NewPerson {
  email: string;
  role: Role;
  name?: string;
}

/** The one way that a person comes to exist: by invitation, as the first admin, or by single sign-on. */
export async function insertUser(
  ctx: Platform & { actor: Actor },
  tx: Transaction,
  person: NewPerson,
): Promise<User> {
  const email = tidyEmail(person.email);
  if (!z.email().safeParse(email).success) {
    throw badRequest(`email ${quote(person.email)} is not an address. Write it like name@example.com.`);
  }
  const existing = await tx.user.findUnique({ where: { email } });
  if (existing) {
    const fix = existing.deactivated_at ? "reactivate them" : "make a reset link";
    throw new Refusal("CONFLICT", `${email} is already here. To let them in again, ${fix}.`);
  }

  const name = person.name?.trim() || email.slice(0, email.indexOf("@"));
  const user = await tx.user.create({ data: { id: randomId(), email, name, role: person.role } });
  await audit(ctx, tx, "user.add", email, { role: person.role });
  return user;
}
