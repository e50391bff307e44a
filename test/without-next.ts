import { fromNodeHeaders } from "better-auth/node";
import type { ServerOptions } from "@/server/main";

/** Takes Next's place: every request that is left to it goes to the handler that its `/mcp` route calls. */
export const withoutNext: ServerOptions["startPages"] = async (_, bridge) => ({
  async serve(request, response) {
    const answer = await bridge.mcp(
      new Request("http://next", { headers: fromNodeHeaders(request.headers) }),
    );
    response.writeHead(answer.status).end(await answer.text());
  },
  close: async () => undefined,
});
