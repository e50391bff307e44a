import { MOST_NUMBERS, NUMBER_NAME_LENGTH } from "@/core/my-numbers/limits";
import type { Show } from "@/core/my-numbers/schemas";
import { badRequest, quote, Refusal } from "@/core/refusal";
import { identityOf } from "@/core/rows/names";
import { clip } from "@/core/values/text";
import { asPerson, assertMayChange } from "@/server/access/policy";
import { randomId } from "@/server/platform/random";
import type { Context } from "@/server/services/context";
import { DONE, type Done } from "@/server/services/done";
import { findHiddenNumbers } from "./list";
import { type NumberRequest, resolveNumber } from "./resolve";

function ownerOf({ actor }: Context): string {
  const { userId } = asPerson(actor);
  assertMayChange(actor);
  return userId;
}

const notFound = (id: string): Refusal =>
  new Refusal("NOT_FOUND", `You have no number ${quote(id)}. List your numbers to find an id.`);

/** Adding a number that is there already gives that one. */
export async function addMyNumber(
  ctx: Context,
  request: NumberRequest & { name?: string },
): Promise<{ id: string; name: string; added: boolean }> {
  const user_id = ownerOf(ctx);
  const { name: ownName, ...source } = await resolveNumber(ctx, request);
  const name = request.name ?? clip(ownName, NUMBER_NAME_LENGTH);
  const hidden = await findHiddenNumbers(ctx);

  return ctx.db.write(async (tx) => {
    const alike = await tx.myNumber.findMany({ where: { user_id, ...source, row: undefined } });
    const same = alike.find(({ row }) => identityOf(row ?? "") === identityOf(source.row ?? ""));
    if (same) return { id: same.id, name: same.name, added: false };
    // One that is out of sight must not use up a place that its person cannot free.
    if ((await tx.myNumber.count({ where: { user_id, id: { notIn: hidden } } })) >= MOST_NUMBERS)
      throw badRequest(`My numbers holds up to ${MOST_NUMBERS}. Remove one first.`);

    const last = await tx.myNumber.aggregate({ where: { user_id }, _max: { position: true } });
    const position = (last._max.position ?? -1) + 1;
    const { id } = await tx.myNumber.create({ data: { id: randomId(), user_id, position, name, ...source } });
    return { id, name, added: true };
  });
}

/** `position` counts among the numbers that the person sees. */
export async function updateMyNumber(
  ctx: Context,
  { id, name, show, position }: { id: string; name?: string; show?: Show; position?: number },
): Promise<Done> {
  const user_id = ownerOf(ctx);
  const hidden = position === undefined ? [] : await findHiddenNumbers(ctx);
  await ctx.db.write(async (tx) => {
    if ((await tx.myNumber.count({ where: { id, user_id } })) === 0) throw notFound(id);
    await tx.myNumber.update({ where: { id }, data: { name, show } });
    if (position === undefined) return;
    const others = await tx.myNumber.findMany({
      where: { user_id, id: { notIn: [id, ...hidden] } },
      select: { id: true, position: true },
      orderBy: { position: "asc" },
    });
    for (const [at, each] of others.toSpliced(position, 0, { id, position: -1 }).entries())
      if (each.position !== at) await tx.myNumber.update({ where: { id: each.id }, data: { position: at } });
  });
  return DONE;
}

export async function removeMyNumber(ctx: Context, id: string): Promise<Done> {
  const user_id = ownerOf(ctx);
  const { count } = await ctx.db.write((tx) => tx.myNumber.deleteMany({ where: { id, user_id } }));
  if (count === 0) throw notFound(id);
  return DONE;
}
