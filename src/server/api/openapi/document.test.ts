import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, test } from "vitest";
import { CALLERS, VISITORS, type Operations } from "#test/access/rules";
import { aReport } from "#test/examples";
import { serve, team } from "#test/server";
import { proceduresOf } from "@/server/api/procedures";
import { appRouter } from "@/server/api/root";

const tables = import.meta.glob<{ operations?: Operations }>("#test/access/*.ts", { eager: true });
const access: Operations = Object.assign({}, ...Object.values(tables).map((table) => table.operations));
const routes = proceduresOf(appRouter).flatMap(({ rest, ...procedure }) =>
  rest ? { ...procedure, ...rest } : [],
);

async function published() {
  const { anonymous, url } = await serve();
  const { status, body } = await anonymous.rest("GET", "/openapi.json");
  expect(status).toBe(200);
  const at = (method: string, path: string) => body.paths[`/api${path}`]?.[method.toLowerCase()];
  return { document: body, at, url };
}

test("anyone can read the document, and it is valid OpenAPI 3.1", async () => {
  const { document, url } = await published();
  const validator = new Validator();

  expect(await validator.validate(document)).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  expect(() => validator.resolveRefs()).not.toThrow();
  expect(document.servers).toEqual([{ url }]);
});

test("it holds every REST route and no other, each with its path's parameters and its answer", async () => {
  const { document, at } = await published();
  expect(Object.values(document.paths).flatMap(Object.keys)).toHaveLength(routes.length);

  for (const { name, method, path, status = 200, download } of routes) {
    const { operationId, parameters = [], responses } = at(method, path);
    const inPath = parameters.flatMap((sent: { in: string; name: string }) =>
      sent.in === "path" ? `{${sent.name}}` : [],
    );

    expect(operationId).toBe(name);
    expect(inPath.sort(), name).toEqual((path.match(/\{\w+\}/g) ?? []).sort());
    expect(responses[status].content, name).toHaveProperty(
      download ? ["*/*"] : ["application/json", "schema"],
    );
  }
});

test("it lists each status with which a route turns a caller away", async () => {
  const { at } = await published();
  const missing = routes.flatMap(({ name, method, path }) =>
    // The document is for those who hold a key.
    [...new Set(CALLERS.flatMap((caller) => (VISITORS.includes(caller) ? [] : access[name].allows[caller])))]
      .filter((status) => status !== "ok" && !(status in at(method, path).responses))
      .map((status) => `${name} ${status}`),
  );
  expect(missing, "Add these to the route's `refuses`.").toEqual([]);
});

test("filing answers with exactly the statuses that it lists", async () => {
  const { at } = await published();
  const { scout, owner, anonymous } = await team({ env: { DEBRIEF_RATE_LIMIT: "5" } });
  const file = async (caller: typeof anonymous, body: unknown) =>
    (await caller.rest("POST", "/reports", body)).status;

  const once = aReport({ idempotency_key: "once" });
  const seen = new Set([
    await file(scout, once),
    await file(scout, once),
    await file(scout, { ...once, title: "Other" }),
    await file(scout, {}),
    await file(scout, aReport({ payload: "x".repeat(200_000) })),
    await file(owner, once),
    await file(anonymous, once),
  ]);
  for (let count = 0; count < 6; count++) seen.add(await file(scout, aReport()));

  const { 503: outage, ...listed } = at("POST", "/reports").responses;
  expect([...seen].sort()).toEqual(Object.keys(listed).map(Number));
  expect(outage.headers).toHaveProperty("Retry-After");
});

test("arguments are where the server reads them", async () => {
  const { at } = await published();
  const { requestBody, parameters } = at("POST", "/agents/{name}/reports");

  expect(parameters).toMatchObject([
    { in: "path", name: "name" },
    { in: "header", name: "Idempotency-Key" },
  ]);
  expect(requestBody.content["application/json"].schema.required).toEqual([
    "report_type",
    "title",
    "payload",
  ]);
  expect(at("GET", "/reports").parameters).toContainEqual({
    in: "query",
    name: "limit",
    schema: { type: "integer", default: 50, minimum: 1, maximum: 200 },
  });
  expect(at("GET", "/health").security).toEqual([]);
});
