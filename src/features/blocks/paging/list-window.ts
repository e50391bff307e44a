import type { ReactNode, RefObject } from "react";
import { type Entry, leading, type Listing, type Page, type Pages } from "./use-pages";

/** The most entries that are drawn at once, which only paper needs. */
export const PRINTED = 10_000;

export interface WindowProps<Item> {
  scroller: RefObject<HTMLElement | null>;
  listing: Listing;
  sent: Page<Item>;
  /** An entry's height in pixels, or an estimate of it if entries are measured. */
  height: number;
  children: (list: ListWindow<Item>) => ReactNode;
}

export interface ListWindow<Item> extends Pages<Item> {
  /** Whether only the entries in sight are drawn. Short lists, and paper, get them all. */
  virtual: boolean;
  slots: { position: number; entry: Entry<Item> | undefined }[];
  /** Pixels that stand for the entries above and below the slots. */
  before: number;
  after: number;
  /** How many entries scrolling, or the printed page, reaches. */
  reach: number;
  /** A ref for entries of uneven height; they also need `data-index`. */
  measure?: (element: Element | null) => void;
}

/** A window on all that has loaded. */
export function wholeList<Item>(pages: Pages<Item>, printing: boolean): ListWindow<Item> {
  const slots = leading(pages, PRINTED).map((entry, position) => ({ position, entry }));
  return {
    ...pages,
    virtual: false,
    slots,
    before: 0,
    after: 0,
    reach: printing ? slots.length : pages.total,
  };
}
