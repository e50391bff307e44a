import type { Page } from "playwright/test";
import type { Clients } from "#test/clients";
import { aReport } from "#test/examples";

export const rows = (page: Page) => page.getByRole("list", { name: "Reports" }).getByRole("link");
export const openReport = (page: Page) => page.getByRole("region", { name: "Open report" });

/** Opens a page, and waits until it is listening. Returns the frames that its sockets receive. */
export async function visit(page: Page, path: string) {
  const frames: string[] = [];
  const connected = new Promise<void>((resolve) =>
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        frames.push(String(payload));
        // socket.io's "connected" packet.
        if (String(payload).startsWith("40")) resolve();
      }),
    ),
  );
  await page.goto(path);
  await connected;
  return frames;
}

/** Files reports titled `${prefix} 1` and so on, each of its own subject so that none folds. Returns their ids. */
export async function fileMany(agent: Clients, count: number, prefix = "Run") {
  const reports = Array.from({ length: count }, (_, index) =>
    aReport({ title: `${prefix} ${index + 1}.`, subject: `${prefix}/${index}` }),
  );
  const { receipts } = await agent.api.reports.createMany.mutate({ reports });
  return receipts.map((receipt) => receipt.report_id);
}
