import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";
import { Badge } from "@/ui/badge";
import { Code } from "@/ui/code-snippet";
import { jsonOf, parametersOf, type Route } from "./document";
import { Fields, Prose, TypeName } from "./fields";

const HEADING = "text-xs font-medium text-muted";

export function RouteEntry({ route }: { route: Route }): ReactNode {
  const inputs = Object.entries({
    Path: parametersOf(route, "path"),
    Query: parametersOf(route, "query"),
    Headers: parametersOf(route, "header"),
    Body: jsonOf(route.requestBody?.content),
  });

  return (
    <details id={route.operationId} className="group">
      <summary className="flex cursor-pointer list-none flex-wrap items-center gap-x-3 px-4 py-2.5 hover:bg-subtle">
        <span className="w-12 font-mono text-xs font-semibold text-muted">{route.method}</span>
        <span className="min-w-0 flex-1 font-mono text-xs wrap-anywhere sm:flex-none">{route.path}</span>
        <span className="order-last w-full text-sm text-muted sm:order-none sm:w-auto sm:flex-1 sm:text-right">
          <Prose text={route.summary} />
        </span>
        <ChevronRight className="text-faint group-open:rotate-90" />
      </summary>

      <div className="space-y-4 px-4 pt-1 pb-5">
        <p className="flex items-center gap-2 text-sm text-muted">
          Over tRPC: <Code>{route.operationId}</Code>
          {route.security?.length === 0 && <Badge>Needs no key</Badge>}
        </p>
        {inputs.map(
          ([place, schema]) =>
            schema && (
              <div key={place}>
                <h3 className={HEADING}>{place}</h3>
                <Fields schema={schema} />
              </div>
            ),
        )}
        <div>
          <h3 className={HEADING}>Answers</h3>
          <ul className="mt-2 space-y-2 text-sm">
            {Object.entries(route.responses).map(([status, { description, content }]) => {
              const schema = jsonOf(content);
              return (
                <li key={status}>
                  <Badge tone={Number(status) < 300 ? "ok" : "neutral"} className="mr-2 tabular-nums">
                    {status}
                  </Badge>
                  {description} {schema?.$ref && <TypeName schema={schema} />}
                  {schema && <Fields schema={schema} />}
                </li>
              );
            })}
          </ul>
        </div>
      </div>
    </details>
  );
}
