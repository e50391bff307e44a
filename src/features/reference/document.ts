// As much of OpenAPI as the reference page shows.

export interface Schema {
  $ref?: string;
  type?: string | string[];
  description?: string;
  const?: unknown;
  enum?: unknown[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
  items?: Schema;
  anyOf?: Schema[];
  oneOf?: Schema[];
  properties?: Record<string, Schema>;
  required?: string[];
}

type Content = Record<string, { schema?: Schema }>;

interface Operation {
  operationId: string;
  summary: string;
  tags: [string];
  security?: unknown[];
  parameters?: { in: string; name: string; required?: boolean; description?: string; schema: Schema }[];
  requestBody?: { content: Content };
  responses: Record<string, { description: string; content?: Content }>;
}

export interface ApiDocument {
  info: { version: string; description: string };
  servers: [{ url: string }];
  paths: Record<string, Record<string, Operation>>;
  components: { schemas: Record<string, Schema> };
}

export interface Route extends Operation {
  method: string;
  path: string;
}

export function routesByTag({ paths }: ApiDocument): [tag: string, routes: Route[]][] {
  const routes = Object.entries(paths).flatMap(([path, operations]) =>
    Object.entries(operations).map(([method, operation]) => ({
      ...operation,
      method: method.toUpperCase(),
      path,
    })),
  );
  const tags = new Set(routes.map((route) => route.tags[0]));
  return [...tags].map((tag) => [tag, routes.filter((route) => route.tags[0] === tag)]);
}

export const jsonOf = (content: Content | undefined): Schema | undefined =>
  content?.["application/json"]?.schema;

/** The parameters of one place, as the fields of an object. */
export function parametersOf({ parameters = [] }: Route, place: string): Schema | undefined {
  const own = parameters.filter((parameter) => parameter.in === place);
  if (own.length === 0) return undefined;
  return {
    properties: Object.fromEntries(
      own.map(({ name, schema, description }) => [name, { description, ...schema }]),
    ),
    required: own.flatMap(({ name, required }) => (required ? name : [])),
  };
}

export const choicesOf = (schema: Schema): Schema[] | undefined => schema.anyOf ?? schema.oneOf;

/** The objects that a value may be, or be a list of. A named one is linked to instead. */
export function objectsIn(schema: Schema): Schema[] {
  if (schema.properties) return Object.keys(schema.properties).length > 0 ? [schema] : [];
  return (schema.items ? [schema.items] : (choicesOf(schema) ?? [])).flatMap(objectsIn);
}
