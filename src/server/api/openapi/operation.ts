import { z } from "zod";
import type { ZodOpenApiOperationObject, ZodOpenApiResponseObject } from "zod-openapi";
import { HTTP_STATUS, type RefusalCode } from "@/core/refusal";
import type { RestRoute } from "@/server/api/meta";
import type { Procedure } from "@/server/api/procedures";

const errorSchema = z
  .object({
    code: z.enum(Object.keys(HTTP_STATUS)),
    message: z.string().describe("Names the field, the cause and the fix."),
  })
  .meta({ id: "Error" });

const MEANINGS: Record<RefusalCode, string> = {
  BAD_REQUEST: "The input is not valid.",
  UNAUTHORIZED: "There is no credential, or it no longer works.",
  FORBIDDEN: "The caller may not do this.",
  NOT_FOUND: "It does not exist, or the caller may not read it.",
  METHOD_NOT_SUPPORTED: "The path does not take this method.",
  CONFLICT: "It conflicts with what is stored.",
  PAYLOAD_TOO_LARGE: "The request is too large.",
  TOO_MANY_REQUESTS: "The caller is past a rate limit, or has too many large requests waiting.",
  INTERNAL_SERVER_ERROR: "A fault in Debrief. The server's log says where.",
  SERVICE_UNAVAILABLE: "The server is starting, or cannot use its database.",
};

const retryAfter = z.object({ "Retry-After": z.int().describe("Seconds to wait before trying again.") });
const idempotencyKey = z.object({
  "Idempotency-Key": z
    .string()
    .optional()
    .describe("For reports that have no `idempotency_key` of their own."),
});

const asJson = (schema: z.ZodType): ZodOpenApiResponseObject["content"] => ({
  "application/json": { schema },
});

/** A procedure's route, described as `rest/serve.ts` serves it. */
export function operationOf(procedure: Procedure, route: RestRoute): ZodOpenApiOperationObject {
  const fields = Object.entries(fieldsOf(procedure.input));
  const inPath = fields.filter(([name]) => route.path.includes(`{${name}}`));
  const others = z.object(Object.fromEntries(fields.filter((field) => !inPath.includes(field))));

  const hasBody = route.method !== "GET" && route.method !== "DELETE";
  const files = procedure.name.startsWith("reports.create");
  const refusals: (RefusalCode | false)[] = [
    (hasBody || fields.length > 0) && "BAD_REQUEST",
    !procedure.open && "UNAUTHORIZED",
    !procedure.open && route.method !== "GET" && "FORBIDDEN",
    inPath.length > 0 && !files && "NOT_FOUND",
    hasBody && "PAYLOAD_TOO_LARGE",
    // Large bodies and large reports wait for memory, in a queue of limited length.
    (hasBody || (route.method === "GET" && route.path.includes("/reports"))) && "TOO_MANY_REQUESTS",
    ...(route.refuses ?? []),
    "SERVICE_UNAVAILABLE",
  ];

  return {
    operationId: procedure.name,
    summary: route.summary,
    tags: procedure.name.split(".", 1),
    ...(procedure.open && { security: [] }),
    requestParams: {
      path: z.object(Object.fromEntries(inPath)),
      ...(!hasBody && { query: others }),
      ...(files && { header: idempotencyKey }),
    },
    ...(hasBody &&
      fields.length > inPath.length && {
        requestBody: { required: !others.safeParse({}).success, content: asJson(others) ?? {} },
      }),
    responses: {
      ...successesOf(procedure, route),
      ...Object.fromEntries(refusals.flatMap((code) => (code ? [[HTTP_STATUS[code], refusalOf(code)]] : []))),
    },
  };
}

function fieldsOf(schema: z.core.$ZodType): z.ZodRawShape {
  if (schema instanceof z.ZodObject) return schema.shape;
  if (schema instanceof z.ZodPipe) return fieldsOf(schema.in);
  if (schema instanceof z.ZodPrefault || schema instanceof z.ZodOptional) return fieldsOf(schema.unwrap());
  throw new Error("The input of a REST route must be an object.");
}

function successesOf({ output }: Procedure, route: RestRoute): ZodOpenApiOperationObject["responses"] {
  if (route.download) {
    return { 200: { description: "The content itself, named by its Content-Type.", content: { "*/*": {} } } };
  }
  const content = asJson(output);
  const mayRepeat = output instanceof z.ZodObject && "duplicate" in output.shape;
  return {
    ...(mayRepeat && { 200: { description: "A repeat of an idempotency key: the first receipt.", content } }),
    [route.status ?? 200]: { description: route.status ? "Created." : "Done.", content },
  };
}

function refusalOf(code: RefusalCode): ZodOpenApiResponseObject {
  const saysWhen = code === "TOO_MANY_REQUESTS" || code === "SERVICE_UNAVAILABLE";
  return {
    description: MEANINGS[code],
    content: asJson(errorSchema),
    ...(saysWhen && { headers: retryAfter }),
  };
}
