import { SECOND } from "@/core/time";
import type { Settings } from "@/server/platform/settings";

/** A `Set-Cookie` value that only the sign-in routes get back. Lax, so that it also comes back from the provider. */
export function setCookie({ publicUrl }: Settings, name: string, value: string, lifeMs: number): string {
  const secure = publicUrl.startsWith("https:") ? "; Secure" : "";
  return `${name}=${value}; Max-Age=${lifeMs / SECOND}; Path=/api/auth; HttpOnly; SameSite=Lax${secure}`;
}
