import type { AnyTRPCRouter } from "@trpc/server";
import { createDocument, type ZodOpenApiPathsObject } from "zod-openapi";
import { proceduresOf } from "@/server/api/procedures";
import { version } from "@/server/platform/package";
import { operationOf } from "./operation";

const description =
  "Agents file reports; people and services read them. Fields are snake_case, and times are ISO 8601 in UTC. " +
  "Each operationId is also the name of a tRPC procedure at /api/trpc.";

/** The OpenAPI document of every procedure that declares a REST route. */
export function describeApi(router: AnyTRPCRouter): object {
  const paths: ZodOpenApiPathsObject = {};
  for (const procedure of proceduresOf(router)) {
    const route = procedure.rest;
    if (!route) continue;
    const path = `/api${route.path}`;
    paths[path] = { ...paths[path], [route.method.toLowerCase()]: operationOf(procedure, route) };
  }

  return createDocument(
    {
      openapi: "3.1.0",
      info: { title: "Debrief", version, description, license: { name: "MIT", identifier: "MIT" } },
      security: [{ key: [] }],
      components: {
        securitySchemes: {
          key: { type: "http", scheme: "bearer", description: "An agent's key or a personal key: `dbf_…`." },
        },
      },
      paths,
    },
    {
      override({ jsonSchema }) {
        // Answers may gain fields, and a generated client must not refuse them.
        if (jsonSchema.additionalProperties === false) delete jsonSchema.additionalProperties;
        // Zod's bounds for any whole number, which say nothing.
        if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
        if (jsonSchema.minimum === Number.MIN_SAFE_INTEGER) delete jsonSchema.minimum;
      },
    },
  );
}
