/** The sign-in page, set to come back to `path`. */
export function signInPath(path: string): string {
  const next = returnPath(path);
  return next === "/" ? "/login" : `/login?${new URLSearchParams({ next })}`;
}

const HERE = "http://debrief.invalid";

/** Where to go after signing in. Anyone can write a link with `next`, so it may only lead to this site. */
export function returnPath(next: unknown): string {
  if (typeof next !== "string" || !URL.canParse(next, HERE)) return "/";
  const url = new URL(next, HERE);
  if (url.origin !== HERE || url.pathname.startsWith("//")) return "/";
  // Next adds this to the requests that it makes between pages.
  url.searchParams.delete("_rsc");
  return url.pathname + url.search;
}
