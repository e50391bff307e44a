import { z } from "zod";
import { text } from "@/server/api/schemas";
import { defineTool } from "@/server/mcp/tool";

export const withdrawQuestion = defineTool({
  name: "withdraw_question",
  title: "Withdraw a question",
  description: "Withdraw a question of yours that no longer needs an answer.",
  effect: "changes",
  agentsOnly: true,
  input: z.object({ report_id: text().describe("The report that asked it.") }),
  call: (api, { report_id }) => api.questions.withdraw({ id: report_id }),
});
