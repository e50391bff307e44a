import { type SetSwitch, useSeriesSwitch } from "./use-series-switch";

export function useArchive(): SetSwitch {
  return useSeriesSwitch({ on: "Archived", off: "Restored" }, (client, id, archived) =>
    client.series.archive.mutate({ id, archived }),
  );
}
