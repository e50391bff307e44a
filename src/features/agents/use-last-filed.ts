import { useRef, useState } from "react";
import { useLiveEvent, useLiveRefresh } from "@/features/live/use-live-refresh";

/** When an agent last filed. The events say so themselves, which spares reloading every page of a long list. */
export function useLastFiled(): (agent: { name: string; last_report_at: string | null }) => string | null {
  const heard = useRef(new Map<string, string>());
  const [shown, setShown] = useState<ReadonlyMap<string, string>>(new Map());
  useLiveEvent("agent_report", (notice) => heard.current.set(notice.agent_name, notice.created_at));
  useLiveRefresh(["agent_report"], () => setShown(new Map(heard.current)));

  return ({ name, last_report_at }) => {
    const at = shown.get(name);
    return at && at > (last_report_at ?? "") ? at : last_report_at;
  };
}
