import type { ReactNode } from "react";
import { Footnote } from "@/features/blocks/block-section";
import { shareOf } from "@/features/blocks/values/wording";
import { PageFailure } from "./page-failure";
import type { ListWindow } from "./list-window";

/** Says so when a list shows less than it holds. */
export function ListEnd({ list, noun }: { list: ListWindow<unknown>; noun: string }): ReactNode {
  return (
    <>
      <PageFailure pages={list} />
      {list.reach < list.total && (
        <Footnote>
          These are the first {shareOf(list.reach, list.total, noun)}. An export has them all.
        </Footnote>
      )}
    </>
  );
}
