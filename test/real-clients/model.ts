import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";

/** What the model does next: call one of Debrief's tools, say its last words, or have its API refuse. */
type Turn = { tool: string; input: object; say?: string } | { say: string } | { fail: string };

/** Yields each turn, and gets back the tool's result as the client showed it to the model. */
export type Script = () => AsyncGenerator<Turn, Turn, string>;

type Send = (type: string, data?: object) => void;
type Content = string | { type: string; text?: string; content?: Content }[];

const textOf = (content: Content = ""): string =>
  typeof content === "string" ? content : content.map((part) => part.text ?? "").join("");

/** Anthropic's Messages API, which Claude Code speaks. */
const messages = {
  lastResult: (body: { messages: { content: Content }[] }) =>
    textOf(
      body.messages
        .flatMap(({ content }) => (typeof content === "string" ? [] : content))
        .findLast(({ type }) => type === "tool_result")?.content,
    ),

  answer(send: Send, turn: Exclude<Turn, { fail: string }>, id: string) {
    const usage = { input_tokens: 1, output_tokens: 1 };
    send("message_start", {
      message: { id, type: "message", role: "assistant", model: "scripted", content: [], usage },
    });
    let index = 0;
    const block = (content_block: object, delta: object) => {
      send("content_block_start", { index, content_block });
      send("content_block_delta", { index, delta });
      send("content_block_stop", { index: index++ });
    };
    if (turn.say) block({ type: "text", text: "" }, { type: "text_delta", text: turn.say });
    if ("tool" in turn) {
      block(
        { type: "tool_use", id: `toolu_${id}`, name: `mcp__debrief__${turn.tool}`, input: {} },
        { type: "input_json_delta", partial_json: JSON.stringify(turn.input) },
      );
    }
    send("message_delta", { delta: { stop_reason: "tool" in turn ? "tool_use" : "end_turn" }, usage });
    send("message_stop");
  },
};

/** OpenAI's Responses API, which Codex speaks. OpenAI's own models are not given the tools, but call them from code. */
const responses = {
  lastResult: (body: { input: { type: string; output?: Content }[] }) =>
    // Codex puts the call's duration above the result.
    textOf(body.input.findLast(({ type }) => type.endsWith("_call_output"))?.output).replace(
      /^[^{]*Output:\n?/,
      "",
    ),

  answer(send: Send, turn: Exclude<Turn, { fail: string }>, id: string, { tools }: { tools?: object[] }) {
    const callOf = (name: string, input: string) =>
      tools
        ? { type: "function_call", call_id: id, namespace: "mcp__debrief", name, arguments: input }
        : {
            type: "custom_tool_call",
            call_id: id,
            name: "exec",
            input: `text((await tools.mcp__debrief__${name}(${input})).content[0].text)`,
          };
    const item =
      "tool" in turn
        ? callOf(turn.tool, JSON.stringify(turn.input))
        : { type: "message", id, role: "assistant", content: [{ type: "output_text", text: turn.say }] };
    send("response.created", { response: { id } });
    send("response.output_item.done", { item });
    send("response.completed", { response: { id } });
  },
};

const APIS = new Map<string, typeof messages | typeof responses>([
  ["/v1/messages", messages],
  ["/v1/responses", responses],
]);

function refuse(response: ServerResponse, message: string) {
  const error = { type: "error", error: { type: "invalid_request_error", message } };
  response.writeHead(400, { "content-type": "application/json" }).end(JSON.stringify(error));
}

/** A model on loopback that follows a script. `requests` is everything that it was shown. */
export async function scriptedModel(script: Script) {
  const turns = script();
  const requests: string[] = [];
  const faults: unknown[] = [];

  const server = createServer(async (request, response) => {
    const api = APIS.get(request.url?.split("?")[0] ?? "");
    if (!api) return void response.writeHead(404).end();
    try {
      const sent = await text(request);
      const body = JSON.parse(sent);
      // A request with no tools is Claude Code's own, such as for a session's title.
      const isOfTheRun = api === responses || body.tools?.length > 0;
      if (isOfTheRun) requests.push(sent);
      const turn: Turn = (isOfTheRun && (await turns.next(api.lastResult(body))).value) || { say: "OK" };
      if ("fail" in turn) return refuse(response, turn.fail);

      response.writeHead(200, { "content-type": "text/event-stream" });
      const send: Send = (type, data) =>
        response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`);
      api.answer(send, turn, crypto.randomUUID(), body);
      response.end();
    } catch (fault) {
      faults.push(fault);
      refuse(response, "The script failed.");
    }
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => void server.close().closeAllConnections());

  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, requests, faults };
}
