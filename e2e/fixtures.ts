import { test as base, type Page } from "playwright/test";
import { bearer, browserCookies, clients, PASSWORD, signIn } from "#test/clients";
import { debrief, spawnServer } from "#test/process";
import { freshStore } from "#test/store";
import { startHost, type Host } from "./warm-server";

export { expect } from "playwright/test";

/** The built product on an empty store: in this host, or else in a process of its own. */
export async function launch(settings: Record<string, string>, host?: Host) {
  const store = await freshStore();
  const env = { ...store.env, ...settings };
  let server = await (host?.serve ?? spawnServer)(env);
  const { url, setupUrl = "" } = server;

  /** Uses a one-time link, and returns clients with that person's cookie. */
  async function redeem(link: string, email: string) {
    const token = new URL(link).searchParams.get("token") ?? "";
    await clients(url).api.people.redeemLink.mutate({ token, email, password: PASSWORD });
    const own = clients(url, await signIn(url, email));

    return {
      email,
      ...own,
      async agent(name: string, { read_fleet = false } = {}) {
        const { key } = await own.api.agents.create.mutate({ name, read_fleet });
        return { name, key, ...clients(url, bearer(key)) };
      },
      /** Signs this page's browser in as them. */
      async use(page: Page) {
        await page.context().addCookies(browserCookies(url, own.headers));
      },
    };
  }

  return {
    url,
    env,
    setupUrl,
    redeem,
    async addMember(email: string) {
      const { stdout } = await debrief({ ...env, DEBRIEF_PUBLIC_URL: url }, ["user", "add", email, "--json"]);
      return redeem(JSON.parse(stdout).url, email);
    },
    output: () => server.output(),
    stop: () => server.stop(),
    /** Starts it again at the same address, in a new process. */
    start: async () => void (server = await spawnServer({ ...env, PORT: new URL(url).port })),
    remove: store.remove,
  };
}

async function onceHydrated<Result>(page: Page, loading: Promise<Result>) {
  const result = await loading;
  // Next adds its announcer for screen readers in an effect. Other pages have nothing to wait for.
  await page.waitForFunction(
    () => document.querySelector("next-route-announcer") ?? !document.querySelector('script[src^="/_next/"]'),
  );
  return result;
}

type App = Awaited<ReturnType<typeof launch>>;
type Person = Awaited<ReturnType<App["redeem"]>>;

interface Fixtures {
  /** Set with `test.use`. */
  settings: Record<string, string>;
  /** Set with `test.use`, for a test of how the process starts, stops or logs, or of a variable that Node reads. */
  ownProcess: boolean;
  app: App;
  /** The first admin, signed in on `page`. */
  admin: Person;
  /** An agent of the admin's. */
  scout: Awaited<ReturnType<Person["agent"]>>;
  /** A member with no share, not signed in on any page. */
  member: Person;
}

export const test = base.extend<Fixtures, { host: Host }>({
  settings: [{}, { option: true }],
  ownProcess: [false, { option: true }],
  host: [
    async ({ browserName: _ }, provide) => {
      const host = startHost();
      await provide(host);
      await host.close();
    },
    { scope: "worker" },
  ],
  async app({ settings, ownProcess, host }, provide) {
    const app = await launch(settings, ownProcess ? undefined : host);
    await provide(app);
    await app.stop();
    await app.remove();
  },
  /** A click or a keystroke is lost if it comes before React has taken over, so `goto` and `reload` wait for that. */
  async page({ page }, provide) {
    const [goto, reload] = [page.goto.bind(page), page.reload.bind(page)];
    page.goto = (url, options) => (options ? goto(url, options) : onceHydrated(page, goto(url)));
    page.reload = (options) => (options ? reload(options) : onceHydrated(page, reload()));
    await provide(page);
  },
  baseURL: ({ app }, provide) => provide(app.url),
  async admin({ app, page }, provide) {
    const admin = await app.redeem(app.setupUrl, "admin@example.com");
    await admin.use(page);
    await provide(admin);
  },
  scout: async ({ admin }, provide) => provide(await admin.agent("scout")),
  async member({ app, admin: _comesFirst }, provide) {
    await provide(await app.addMember("member@example.com"));
  },
});
