export const LINK_TOKEN_PREFIX = "dbl_";
export const LINK_TOKEN = /dbl_[\da-f]{48}/;

export const LINK_SUBJECTS = ["report", "wall"] as const;
/** What a public link shows. */
export type LinkSubject = (typeof LINK_SUBJECTS)[number];

/** The page that opens each. The token follows as the fragment, which a browser never sends or passes on. */
export const VISITOR_PAGES: Record<LinkSubject, string> = { report: "/shared", wall: "/wall" };

export const LINK_DAYS = { usual: 30, most: 365 } as const;
export const LINK_LABEL_LENGTH = 100;
