import type { Clients } from "./clients";

export const aQuestion = (changes: object = {}) => ({
  report_type: "finance.invoice",
  title: "Invoice 1042 from Alder",
  payload: { supplier: "Alder", amount_usd: 1200 },
  question: "Pay this invoice?",
  options: ["Approve", "Reject"],
  ...changes,
});

/** Files a question, and resolves to its report's id. */
export async function ask(agent: Clients, changes: object = {}) {
  return (await agent.api.reports.create.mutate(aQuestion(changes))).report_id;
}

export async function repliesOf(agent: Clients, filters: object = {}) {
  return (await agent.api.replies.list.query(filters)).replies;
}

export async function itemsOf(person: Clients, state: "open" | "closed" = "open") {
  return (await person.api.attention.list.query({ state, limit: 200 })).items;
}
