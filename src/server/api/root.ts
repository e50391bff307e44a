import { z } from "zod";
import { accountRouter } from "./account";
import { adminRouter } from "./admin";
import { agentsRouter } from "./agents";
import { attentionRouter } from "./attention";
import { catchUpRouter } from "./catch-up";
import { changesRouter } from "./changes";
import { connectionsRouter } from "./connections";
import { linksRouter } from "./links";
import { digestRouter, mailRouter } from "./mail";
import { feedRouter } from "./feed";
import { rest } from "./meta";
import { myNumbersRouter } from "./my-numbers";
import { notesRouter } from "./notes";
import { peopleRouter } from "./people";
import { questionsRouter } from "./questions";
import { repliesRouter } from "./replies";
import { reportsRouter } from "./reports";
import { rowsRouter } from "./rows";
import { seriesRouter } from "./series";
import { seriesSettingsRouter } from "./series-settings";
import { systemRouter } from "./system";
import { createCallerFactory, open, router } from "./trpc";
import { viewsRouter } from "./views";
import { webhooksRouter } from "./webhooks";

let openApiDocument: Promise<object> | undefined;

/** Built on first use, because most servers are never asked for it. */
function describeRoot(): Promise<object> {
  return (openApiDocument ??= import("./openapi/document").then(({ describeApi }) => describeApi(appRouter)));
}

// Declared here because it describes the router that contains it.
const referenceRouter = router({
  openapi: open
    .meta(rest("GET", "/openapi.json", "Read this API's OpenAPI 3.1 document"))
    .output(z.looseObject({}))
    .query(async ({ ctx }) => ({ ...(await describeRoot()), servers: [{ url: ctx.settings.publicUrl }] })),
});

export const appRouter = router({
  reports: reportsRouter,
  feed: feedRouter,
  views: viewsRouter,
  changes: changesRouter,
  catchUp: catchUpRouter,
  series: seriesRouter,
  seriesSettings: seriesSettingsRouter,
  rows: rowsRouter,
  myNumbers: myNumbersRouter,
  attention: attentionRouter,
  questions: questionsRouter,
  notes: notesRouter,
  replies: repliesRouter,
  webhooks: webhooksRouter,
  mail: mailRouter,
  digest: digestRouter,
  agents: agentsRouter,
  connections: connectionsRouter,
  links: linksRouter,
  people: peopleRouter,
  account: accountRouter,
  admin: adminRouter,
  system: systemRouter,
  reference: referenceRouter,
});
export type AppRouter = typeof appRouter;

export const createCaller = createCallerFactory(appRouter);
export type Caller = ReturnType<typeof createCaller>;
