import type { LinkSubject } from "@/core/public-links";
import type { RefusalCode } from "@/core/refusal";

export interface RestRoute {
  method: "GET" | "POST" | "PUT" | "PATCH" | "DELETE";
  /** Under `/api`. Each `{name}` becomes that field of the input. */
  path: string;
  summary: string;
  /** The status of success, if it is not 200. */
  status?: 201;
  /** Refusals that are particular to this route. */
  refuses?: RefusalCode[];
  /** Whether the procedure returns a `Download`, whose content is sent as the body. */
  download?: boolean;
}

export interface Meta {
  rest?: RestRoute;
  open?: boolean;
  /** The kind of public link whose holder may call it. */
  visitors?: LinkSubject;
}

/** Declares a procedure's REST route. */
export function rest(
  method: RestRoute["method"],
  path: string,
  summary: string,
  options: Pick<RestRoute, "status" | "refuses" | "download"> = {},
): Meta {
  return { rest: { method, path, summary, ...options } };
}
