import { aReport } from "#test/examples";
import { anyAgent, CANNOT_SEE, itsManagers, itsReaders, rule, type Operations, type Scene } from "./rules";

async function asked({ itself, name }: Scene) {
  const report = aReport({ report_type: `${name}.asks`, question: "Go on?", options: ["Yes", "No"] });
  return (await itself.api.reports.create.mutate(report)).report_id;
}

// The colleague's share is a plain one, so those who may reply are the agent's managers.
export const operations: Operations = {
  "questions.answer": {
    allows: itsManagers,
    input: async (scene) => ({ id: await asked(scene), option: "Yes" }),
  },
  "questions.declineMany": { allows: itsManagers, input: async (scene) => ({ ids: [await asked(scene)] }) },
  "questions.withdraw": {
    allows: rule(403, ["ok", ["itself"]], [404, CANNOT_SEE]),
    input: async (scene) => ({ id: await asked(scene) }),
    tool: ["withdraw_question", async (scene) => ({ report_id: await asked(scene) })],
  },
  "notes.create": {
    allows: itsManagers,
    input: ({ reportId }) => ({ id: reportId, text: "Gone", row: "Alder" }),
  },
  "notes.notedRows": { allows: itsReaders, input: ({ reportId }) => ({ id: reportId }) },
  "notes.list": { allows: itsReaders, input: ({ reportId }) => ({ id: reportId }) },
  "notes.ofRows": { allows: itsReaders, input: ({ seriesId }) => ({ id: seriesId }) },
  "notes.delete": {
    allows: rule(403, ["ok", ["owner", "ownerKey"]], [404, CANNOT_SEE]),
    async input({ owner, reportId }) {
      const { id } = await owner.api.notes.create.mutate({ id: reportId, text: "Mine" });
      return { id };
    },
  },
  "replies.list": {
    allows: anyAgent,
    // The note names the agent, which no other agent's answer may.
    async input({ owner, reportId, name }) {
      await owner.api.notes.create.mutate({ id: reportId, text: `For ${name}` });
      return {};
    },
    tool: ["get_replies", () => ({})],
  },
};
