import { cache } from "react";
import { prefetch } from "@/features/api/server";

/** The person who asked for the page; undefined if they are not signed in. */
export const loadMe = cache(() => prefetch((api) => api.people.me()));
