// Only compiled. Each expected error fails the compilation if the types let that line through.
import { createTRPCClient, httpLink } from "@trpc/client";
import { createDebriefClient, isDebriefError, type AppRouter, type Outputs } from "debrief-client";

const client = createDebriefClient({ url: "https://debrief.example.com", key: "dbf_example" });
const plain = createTRPCClient<AppRouter>({ links: [httpLink({ url: "/api/trpc" })] });

interface Lead {
  company: string;
  found: Date;
}
const leads: Lead[] = [];
const receipt = await client.report({ report_type: "a.b", title: "Leads", payload: { leads } });

// @ts-expect-error The title is missing.
await client.report({ report_type: "a.b", payload: {} });
// @ts-expect-error There is no such status.
await client.report({ report_type: "a.b", title: "T", payload: {}, status: "great" });
// @ts-expect-error There is no such filter.
client.follow("0", { agent: "scout" });
// @ts-expect-error A limit is a number.
await plain.reports.list.query({ limit: "5" });
// @ts-expect-error There is no such procedure.
await plain.reports.erase.mutate({ id: "1" });
// @ts-expect-error An id is text.
receipt.report_id.toFixed();

for await (const report of client.follow()) {
  // @ts-expect-error A summary has no payload.
  console.log(report.title, report.payload);
}

export const codeOf = (error: unknown): string | undefined =>
  isDebriefError(error) ? error.data?.code : undefined;

type IsAny<Value> = 0 extends 1 & Value ? true : false;
type Untyped = {
  [Router in keyof Outputs]: {
    [Name in keyof Outputs[Router]]: IsAny<Outputs[Router][Name]> extends true ? Name : never;
  }[keyof Outputs[Router]];
}[keyof Outputs];
export const everyResultIsTyped: [Untyped] extends [never] ? true : Untyped = true;
