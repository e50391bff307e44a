import { authRequest } from "@/server/auth/routes/request";
import { replyOf, type Reply } from "@/server/http/reply";
import type { Runtime } from "@/server/services/runtime";

/** The demo's link stands in for typing a password that no one knows. `serve` has no such route. */
export async function signInByLink(
  runtime: Runtime,
  credentials: { email: string; password: string },
): Promise<Reply> {
  const { handler } = await runtime.auth.signIn();
  const { headers } = await replyOf(
    await handler(authRequest(runtime, "/api/auth/sign-in/email", { body: credentials })),
  );
  return { status: 302, headers: { location: "/", "set-cookie": headers["set-cookie"] ?? [] }, body: "" };
}
