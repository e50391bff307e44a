import { LIMITS } from "@/core/limits";
import { Refusal } from "@/core/refusal";
import type { BlockKind } from "@/core/view/blocks";
import { buildView } from "@/core/view/build";
import { derive, type Derived } from "./derive";
import { readReport, type ReportInput, type Sender } from "./read";

/** A report with all that derives from it, ready to commit. Its large parts are text, which is cheap to hand between threads. */
export interface Prepared extends Omit<ReportInput, "payload">, Derived {
  payload: string;
  size_bytes: number;
  rendered_as: BlockKind[];
  warnings: string[];
}

export function prepareReport(sent: unknown, sender: Sender): Prepared {
  const warnings: string[] = [];
  const input = readReport(sent, sender, warnings);

  const payload = JSON.stringify(input.payload);
  const size_bytes = Buffer.byteLength(payload);
  if (size_bytes > LIMITS.payloadBytes) {
    throw new Refusal(
      "PAYLOAD_TOO_LARGE",
      `payload is ${size_bytes.toLocaleString("en")} bytes, and the limit is 5 MiB. Split it into several reports.`,
    );
  }

  const view = buildView(input);
  const derived = derive({ question_text: input.question?.text, ...input }, view);
  return Object.assign(input, derived, {
    payload,
    size_bytes,
    rendered_as: view.blocks.map((block) => block.kind),
    warnings: [...warnings, ...view.warnings],
  });
}
