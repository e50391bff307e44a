import { z } from "zod";
import type { Json } from "./value";

/** Any JSON, untouched: `z.json()` copies its input and drops a `__proto__` key on the way. */
export const anyJson = z.unknown() as z.ZodType<Json, Json>;
