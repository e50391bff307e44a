import { createHmac } from "node:crypto";
import { parseCookies } from "better-auth/cookies";
import { DAY } from "@/core/time";
import { setCookie } from "@/server/auth/cookies";
import type { Platform } from "@/server/platform/platform";
import { randomId } from "@/server/platform/random";

// A browser keeps a mark for each person who has signed in on it: an id and its signature. A mark grants nothing but
// an allowance of password guesses that no one else can use up.

const COOKIE = "debrief.known_browser";
const SIGNATURE_LENGTH = 64;
const MOST_MARKS = 10;

/** The marks that 0.1.0 set have an empty id. */
function markOf({ secret }: Platform, email: string, id: string): string {
  return id + createHmac("sha256", secret).update(`known browser ${email} ${id}`.trimEnd()).digest("hex");
}

const marksIn = (cookie = ""): string[] =>
  parseCookies(cookie).get(COOKIE)?.match(/\w+/g)?.slice(0, MOST_MARKS) ?? [];

/** The mark that shows that this browser has signed in as this person before. */
export function findMark(platform: Platform, email: string, cookie: string | undefined): string | undefined {
  return marksIn(cookie).find((mark) => mark === markOf(platform, email, mark.slice(0, -SIGNATURE_LENGTH)));
}

/** The `Set-Cookie` value for a browser that has just signed in. */
export function rememberBrowser(platform: Platform, email: string, cookie: string | undefined): string {
  const mark = findMark(platform, email, cookie) ?? markOf(platform, email, randomId());
  const marks = [...new Set([mark, ...marksIn(cookie)])].slice(0, MOST_MARKS);
  return setCookie(platform.settings, COOKIE, marks.join("."), 365 * DAY);
}
