import dynamic from "next/dynamic";
import type * as Code from "./choice-list";

// `dynamic` forgets that the component is generic.
export const ChoiceList = dynamic(
  async () => (await import("./choice-list")).ChoiceList,
) as typeof Code.ChoiceList;
