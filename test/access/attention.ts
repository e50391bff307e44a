import { anySignedIn, itsManagers, itsReaders, type Operations, type Scene } from "./rules";

async function itsItem({ name, owner }: Scene) {
  const { items } = await owner.api.attention.list.query({ agent_name: name });
  return { id: items[0]?.id };
}

const aRule = ({ seriesId }: Scene) => ({ id: seriesId, metric: "Errors", above: 10 });

async function itsRule(scene: Scene) {
  return { id: scene.seriesId, rule_id: (await scene.owner.api.attention.addRule.mutate(aRule(scene))).id };
}

export const operations: Operations = {
  "attention.list": { allows: anySignedIn, lists: true, tool: ["list_attention", () => ({})] },
  "attention.dismiss": { allows: itsManagers, input: itsItem },
  "attention.snooze": { allows: itsManagers, input: itsItem },
  "attention.expectations": { allows: itsReaders, input: ({ seriesId }) => ({ id: seriesId }) },
  "attention.setSchedule": { allows: itsManagers, input: ({ seriesId }) => ({ id: seriesId, off: true }) },
  "attention.addRule": { allows: itsManagers, input: aRule },
  "attention.ruleTables": { allows: itsReaders, input: ({ seriesId }) => ({ id: seriesId }) },
  "attention.updateRule": { allows: itsManagers, input: itsRule },
  "attention.removeRule": { allows: itsManagers, input: itsRule },
};
