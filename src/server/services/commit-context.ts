import type { Access } from "@/server/access/access";
import type { Platform } from "@/server/platform/platform";

/** For work that serves no one caller, such as a commit that several requests share. Every `Context` is one. */
export interface CommitContext extends Platform {
  access: Access;
}
