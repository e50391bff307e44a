import { Refusal, type RefusalCode } from "@/core/refusal";
import { tasks, type Tasks } from "./tasks";

export type TaskOutcome = { result: unknown } | { refused: { code: RefusalCode; message: string } };

/** A worker thread's entry. An error loses its class between threads, so a refusal travels as a value. */
export default async function work({
  name,
  input,
}: {
  name: keyof Tasks;
  input: never;
}): Promise<TaskOutcome> {
  try {
    return { result: await tasks[name](input) };
  } catch (error) {
    if (error instanceof Refusal) return { refused: { code: error.code, message: error.message } };
    throw error;
  }
}
