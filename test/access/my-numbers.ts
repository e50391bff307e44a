import { anyPerson, CANNOT_SEE, type CallerName, type Operations, rule, type Scene } from "./rules";

const agents: CallerName[] = ["itself", "otherAgent", "fleetAgent", "adminsFleetAgent"];
const readOnly: CallerName[] = ["adminReadOnly", "ownerReadOnly"];

const peopleWhoReadIt = rule(
  403,
  ["ok", ["admin", "adminKey", "owner", "ownerKey", "colleague"]],
  [404, CANNOT_SEE.filter((caller) => !agents.includes(caller))],
);
const itsPerson = rule(
  403,
  ["ok", ["owner", "ownerKey"]],
  [404, ["admin", "adminKey", "colleague", "stranger"]],
  [403, readOnly],
);

async function ownersNumber({ owner, seriesId }: Scene) {
  const { id } = await owner.api.myNumbers.add.mutate({ series_id: seriesId, metric: "errors" });
  return { id };
}

export const operations: Operations = {
  "myNumbers.list": { allows: anyPerson, input: (scene) => ownersNumber(scene).then(() => ({})) },
  "myNumbers.wall": { allows: rule(403, ["ok", ["wallVisitor"]]) },
  "myNumbers.add": {
    allows: peopleWhoReadIt,
    input: ({ seriesId }) => ({ series_id: seriesId, metric: "errors" }),
  },
  "myNumbers.update": { allows: itsPerson, input: ownersNumber },
  "myNumbers.remove": { allows: itsPerson, input: ownersNumber },
};
