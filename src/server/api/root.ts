import { accountRouter } from "./account";
import { adminRouter } from "./admin";
import { agentsRouter } from "./agents";
import { attentionRouter } from "./attention";
import { changesRouter } from "./changes";
import { connectionsRouter } from "./connections";
import { peopleRouter } from "./people";
import { referenceRouter } from "./reference";
import { reportsRouter } from "./reports";
import { seriesRouter } from "./series";
import { systemRouter } from "./system";
import { createCallerFactory, router } from "./trpc";
import { viewsRouter } from "./views";
import { webhooksRouter } from "./webhooks";

export const appRouter = router({
  reports: reportsRouter,
  views: viewsRouter,
  changes: changesRouter,
  series: seriesRouter,
  attention: attentionRouter,
  webhooks: webhooksRouter,
  agents: agentsRouter,
  connections: connectionsRouter,
  people: peopleRouter,
  account: accountRouter,
  admin: adminRouter,
  system: systemRouter,
  reference: referenceRouter,
});
export type AppRouter = typeof appRouter;

export const createCaller = createCallerFactory(appRouter);
export type Caller = ReturnType<typeof createCaller>;
