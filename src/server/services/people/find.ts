import { tidyEmail } from "@/core/people";
import { quote, Refusal } from "@/core/refusal";
import type { Queries } from "@/server/platform/db/database";
import type { User } from "@/server/platform/generated/sqlite/client";

/** Whether or not they are deactivated. */
export async function findAnyUser(db: Queries, email: string): Promise<User> {
  const user = await db.user.findUnique({ where: { email: tidyEmail(email) } });
  if (!user)
    throw new Refusal(
      "NOT_FOUND",
      `No one has the email ${quote(email)}. Check it, or ask an admin to add them.`,
    );
  return user;
}

export async function findUser(db: Queries, email: string): Promise<User> {
  const user = await findAnyUser(db, email);
  if (user.deactivated_at)
    throw new Refusal("CONFLICT", `${user.email} is deactivated. An admin can reactivate them.`);
  return user;
}
