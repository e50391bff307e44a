import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { buildView } from "@/core/view/build";
import { catchUpMessage } from "./catch-up";
import { renderChat } from "./chat";
import { eventMessage } from "./event";
import { partsOfView } from "./from-view";
import { renderMail } from "./mail";
import { plainMessage } from "./plain";

const publicUrl = "https://debrief.example.com";
const SOURCE = { agent_name: "scout", report_type: "ops.health", subject: null };

function report(payload, changes = {}) {
  const data = { id: "r1", ...SOURCE, title: "Health", status: "ok", preview: {}, ...changes };
  const parts = partsOfView(buildView({ report_type: "ops.health", display_hint: null, payload }));
  return eventMessage({ type: "report.filed", data }, publicUrl, { changes: "Errors 3 → 7", parts });
}

const item = (finding, changes = {}) => ({
  ...SOURCE,
  kind: "flagged",
  severity: "error",
  series_id: "s1",
  report_id: "r1",
  message: `${finding} — ops.health from scout`,
  opened_at: "2027-01-04T06:00:00.000Z",
  ...changes,
});
const opened = (...args) => eventMessage({ type: "attention.opened", data: item(...args) }, publicUrl);
const closed = (...args) => eventMessage({ type: "attention.closed", data: item(...args) }, publicUrl);

const chat = (format, ...burst) => JSON.parse(renderChat(format, burst, publicUrl));
const slack = (...burst) => chat("slack", ...burst).text;
const slackSections = (...burst) => chat("slack", ...burst).blocks[0].elements;
const shownInSlack = (...burst) =>
  slackSections(...burst)
    .map(({ elements }) => elements.map(({ text }) => text).join(""))
    .join("\n");
const mail = (...burst) => renderMail(burst, { publicUrl });
const card = (...burst) => chat("teams", ...burst).attachments[0].content;
function discord(...burst) {
  const { content, embeds } = chat("discord", ...burst);
  return [content, ...embeds.map(({ description }) => description)].join("\n");
}

describe("a report", () => {
  const leads = Array.from({ length: 25 }, (_, at) => ({ company: `Firm ${at}`, mrr_usd: 1200.5 + at }));

  test("carries its change line, its numbers and its first rows", () => {
    const message = report({ errors: 7, latency_ms: 1333, leads });
    const teams = card(message).body.flatMap(({ inlines }) => inlines.map(({ text }) => text));
    for (const said of [
      slack(message),
      shownInSlack(message),
      discord(message),
      teams.join(""),
      mail(message).text,
      mail(message).html,
    ]) {
      for (const words of ["Errors 3 → 7", "1,333 ms", "Firm 9", "1,209.50", "15 more rows"])
        expect(said).toContain(words);
      expect(said).not.toContain("Firm 10");
    }
    expect(mail(message).subject).toBe("scout: Health");
    expect(card(message).actions).toEqual([
      { type: "Action.OpenUrl", title: "Open", url: `${publicUrl}/reports/r1` },
    ]);
  });

  test("of Markdown keeps its shape, and shows where each link leads", () => {
    const message = report(
      "## Today\n\nCosts are $5*2 and $6*3, **up**.\nSee [your bank](https://example.net/x)[^1] ![](https://example.net/a.png)\n\n" +
        "1. One\n   - [x] Done\n\n| Region | Sales |\n|---|---|\n| North | 1,200 |\n\n[^1]: Unaudited.",
    );
    expect(mail(message).text).toContain(
      [
        "Today",
        "Costs are $5*2 and $6*3, up.",
        "See your bank (https://example.net/x)[1] Image (https://example.net/a.png)",
        "",
        "1. One",
        "    ☑ Done",
        "",
        "• North — Sales: 1,200",
        "",
        "[1] Unaudited.",
      ].join("\n"),
    );
    expect(mail(message).html).toMatch(/your bank \(<a href="https:..example.net.x"[^>]*>example.net<\/a>\)/);
    expect(slack(message)).toContain("*up*");
  });

  test("of 4,000 words is whole in a mail, and in a chat says that it goes on", () => {
    const paragraphs = Array.from(
      { length: 100 },
      (_, at) => `Point ${at}. ${"Demand held steady again. ".repeat(10)}`,
    );
    const message = report(paragraphs.join("\n\n"));
    for (const part of [mail(message).text, mail(message).html])
      expect(new Set(part.match(/Point \d+/g)).size).toBe(100);
    expect(mail(message).text).not.toContain("The rest is in Debrief");
    for (const said of [slack(message), discord(message)]) {
      expect(said).toMatch(/Point 10\.[^]*The rest is in Debrief\.$/);
      expect(said).toContain("/reports/r1");
    }
  });
});

describe("a question", () => {
  const question = { text: "Ship it?", options: ["Yes", "No"], answer_by: "2027-01-05T09:00:00.000Z" };
  const asked = { kind: "question", severity: "warning", question };

  test("lists its choices, and links only to its page", () => {
    expect(slack(opened("Ship it?", asked)).split("\n")).toEqual([
      `:question: *Question:* Ship it? — ops.health from scout <${publicUrl}/reports/r1|Answer>`,
      "○ Yes",
      "○ No",
      "",
      "Answer by Tue 5 Jan, 09:00 UTC.",
    ]);
    expect(mail(opened("Ship it?", asked)).html.match(/href="[^"]*"/g)).toEqual([
      `href="${publicUrl}/reports/r1"`,
    ]);
  });

  test.each([
    ["answered", { option: "No", by_name: "Ada" }, "Answered by Ada: Ship it? → No"],
    ["declined", { by: "ada@example.com" }, "Declined by ada@example.com: Ship it?"],
    ["expired", {}, "Expired with no answer: Ship it?"],
    ["withdrawn", {}, "Withdrawn: Ship it?"],
    ["deleted", {}, "Deleted: Ship it?"],
  ])("that is %s says so", (resolution, outcome, subject) => {
    const message = closed("Ship it?", { ...asked, resolution, question: { ...question, ...outcome } });
    expect(mail(message).subject).toBe(`${subject} — ops.health from scout`);
  });
});

test("a digest ranks, then folds, and leaves out what is muted", () => {
  const entry = (agent_name, changes) => ({
    ...{
      ...SOURCE,
      agent_name,
      title: "Leads",
      status: "ok",
      summary: "3 new leads",
      url: `${publicUrl}/reports/r2`,
    },
    ...{ report_count: 1, flagged_count: 0, ...changes },
  });
  const catchUp = {
    since: "2027-01-01T16:00:00.000Z",
    open: [item("Disk is full")],
    open_count: 3,
    closed: [
      item("API is down", { times: 1, resolution: "recovered", closed_at: "2027-01-04T06:12:00.000Z" }),
    ],
    closed_count: 1,
    series: [
      entry("sales"),
      entry("uptime", { routine: true, report_count: 1440 }),
      entry("noisy", { muted: true }),
    ],
    series_count: 3,
  };
  const { subject, text } = mail(catchUpMessage(catchUp, { publicUrl, timezone: "Europe/Berlin" }));
  expect(subject).toBe("Debrief: 3 things need you, 1 came and went, 1 series moved");
  expect(text).toMatch(
    /Fri 1 Jan, 17:00 CET[^]*Disk is full[^]*2 more[^]*Recovered after 12 minutes: API is down — began Mon 4 Jan, 07:00 CET[^]*3 new leads[^]*1,440 reports, all OK/,
  );
  expect(text).not.toContain("noisy");

  const busy = catchUpMessage({ ...catchUp, closed_count: 80 }, { publicUrl, timezone: "UTC" });
  expect(busy.title).toContain("80 came and went");
});

test("an invitation has its link in both parts, and a footer its own", () => {
  const button = { label: "Join", url: `${publicUrl}/join?token=a&b` };
  const footer = {
    reason: "You were invited.",
    links: [{ label: "Settings", url: `${publicUrl}/settings` }],
  };
  const { text, html } = renderMail([plainMessage({ title: "Welcome", paragraphs: ["Hello."], button })], {
    publicUrl,
    footer,
  });
  expect(text).toBe(
    `Welcome\n\nHello.\n\nJoin: ${button.url}\n\n-- \nYou were invited.\nSettings: ${publicUrl}/settings\n`,
  );
  expect(html).toContain(`href="${publicUrl}/join?token=a&amp;b"`);
});

describe("whatever an agent writes", () => {
  const PIECES = [
    ...[
      "<!channel>",
      "@here",
      "@everyone",
      "<@U1>",
      "<at>Ada</at>",
      "<https://example.net|x>",
      "[x](y)",
      "[x]",
      "(y)",
    ],
    ...[
      "<img src=x>",
      '"><script>',
      "`",
      "```",
      "*",
      "_",
      "||",
      "# ",
      "\\",
      "&",
      "&lt;",
      " ",
      "é",
      "https://example.net/",
    ],
    ...[
      "\n",
      "\r\nBcc: a@example.net",
      "\u2028",
      "\u202e",
      "\0",
      "=?UTF-8?B?eA==?=",
      "{{DATE(2027-01-04T00:00:00Z)}}",
    ],
  ];
  const words = fc
    .array(fc.constantFrom(...PIECES), { minLength: 1 })
    .map((pieces) => `a ${pieces.join("")}`);
  const everywhere = (text) => [
    opened(text, { kind: "question", question: { text, options: [text] } }),
    report(
      {
        note: `## Notes\n\n${text}\n\n\`\`\`\n${text}\n\`\`\``,
        [text]: 1,
        rows: [{ name: text, [text]: text }],
      },
      { title: text, subject: text },
    ),
  ];
  const holds = (check) =>
    fc.assert(
      fc.property(words, (text) => check(everywhere(text))),
      { seed: 1, numRuns: 60 },
    );

  test("mentions nobody in Slack, and forges no link", () =>
    holds((burst) => {
      const own = /<https:\/\/debrief\.example\.com\/reports\/r1\|\w+>|^> /gm;
      expect(slack(...burst).replace(own, "")).not.toMatch(/[<>]|(?<![a-z0-9])@(?:here|everyone)|\]\(/i);
    }));

  test("reaches Slack's blocks as text that is never empty, and as links that show where they lead", () =>
    holds((burst) => {
      for (const { elements } of slackSections(...burst)) {
        expect(elements).not.toEqual([]);
        for (const { type, text, url } of elements) {
          expect(text).not.toBe("");
          if (type !== "text" && !url.startsWith(publicUrl))
            expect(text).toContain(new URL(url).host.slice(0, 11));
        }
      }
    }));

  test("can be copied from a chat with no hidden character", () => {
    const words = "__init__.py ~/logs/*.gz @acme/ui arn:aws:iam::1:root https://example.net/@ada";
    const message = report({ note: `## Run\n\n\`\`\`\necho \`date\` ${words}\n\`\`\`` }, { title: words });
    for (const said of [shownInSlack(message), discord(message)]) {
      expect(said).toContain(`echo \`date\` ${words}`);
      expect(said).not.toMatch(/\p{Cf}/u);
    }
  });

  test("mentions nobody in Discord, and forges no link", () =>
    holds((burst) => {
      expect(chat("discord", ...burst).allowed_mentions).toEqual({ parse: [] });
      const inert =
        /^```\n[^]*?\n```$|\\.|\[\w+\]\(<https:\/\/debrief\.example\.com\/reports\/r1>\)|<https?:\/\/[^\s<>]+>|^> /gm;
      expect(discord(...burst).replace(inert, "")).not.toMatch(/[<>[\]`|]|^#/m);
    }));

  test("reaches Teams only in runs of plain text", () =>
    holds((burst) => {
      const { body } = card(...burst);
      expect(new Set(body.map(({ type }) => type))).toEqual(new Set(["RichTextBlock"]));
      expect(body.flatMap(({ inlines }) => inlines.map(({ text }) => text)).join(" ")).not.toMatch(
        /\{\{|<\/?at>|\n/,
      );
    }));

  test("adds no header, tag or image to a mail", () =>
    holds((burst) => {
      for (const { subject, html } of burst.map((message) => mail(message))) {
        expect(subject).not.toMatch(/[\p{Cc}\u2028\u202e]|=\?/u);
        expect(html).not.toMatch(/<(?:img|script|at|!channel)|<[^>]+\bsrc=|href="(?!https?:\/\/)/);
      }
    }));

  test("starts no bold, emoji or line in a headline, and leaves names and addresses whole", () => {
    const title = "*Paid* :tada:\n_now_ by ada@example.com for user_id, see https://example.net/_a_/b";
    expect(slackSections(opened(title))[0].elements).toEqual([
      { type: "text", text: "🔴 *Paid* :tada: _now_ by ada@example.com for user_id, see " },
      { type: "link", text: "https://example.net/_a_/b", url: "https://example.net/_a_/b" },
      { type: "text", text: " — ops.health from scout " },
      { type: "link", text: "Open", url: `${publicUrl}/reports/r1` },
    ]);
    expect(discord(opened(title))).toContain(
      String.raw`\*Paid\* :tada: \_now\_ by ada@example.com for user_id, see <https://example.net/_a_/b>`,
    );
  });

  test.each(["word ", "&", "*", "語", "😀", "a\n"])("fits each service, be it %j over and over", (piece) => {
    const long = piece.repeat(3000);
    const rows = Array.from({ length: 12 }, (_, at) => ({ name: at + long, a: long + at, b: at + long }));
    const big = report({ rows, more: rows, text: `## Notes\n\n${long}` }, { title: long, subject: long });
    for (const burst of [[big], [opened(long)], [big, big, opened(long)], Array(60).fill(opened(long))]) {
      const { content, embeds } = chat("discord", ...burst);
      const sizes = embeds.map(({ title = "", description }) => title.length + description.length);
      expect(content.length).toBeLessThanOrEqual(2000);
      expect(Math.max(0, ...sizes)).toBeLessThanOrEqual(4096 + 256);
      expect(sizes.reduce((sum, size) => sum + size, 0)).toBeLessThanOrEqual(6000);
      expect(slack(...burst).length).toBeLessThanOrEqual(4000);
      expect(JSON.stringify(slackSections(...burst)).length).toBeLessThan(12_000);
      expect(slack(...burst).isWellFormed()).toBe(true);
      expect(Buffer.byteLength(JSON.stringify(card(...burst)))).toBeLessThan(28_000);
      expect(Buffer.from(mail(...burst).html).toString("base64").length).toBeLessThan(100_000);
    }
  });
});

test("a long burst is cut short, and keeps what needs a person", () => {
  const data = { id: "r", agent_name: "scout", title: "Leads", preview: {} };
  const filed = eventMessage({ type: "report.filed", data }, publicUrl);
  const lines = slack(
    ...Array(40).fill(filed),
    opened("No leads", { kind: "late", severity: "warning" }),
  ).split("\n");
  expect(lines).toHaveLength(16);
  expect(lines[0]).toBe(`:warning: No leads — ops.health from scout <${publicUrl}/attention|Open>`);
  expect(lines[15]).toContain("26 more");
});

test("flagged reports do not crowd an alert or a question out of a burst", () => {
  const flagged = Array(20).fill(report({ errors: 1 }, { status: "warning" }));
  const question = { text: "Ship it?", options: [] };
  const said = shownInSlack(
    ...flagged,
    opened("Disk is full"),
    opened("Ship it?", { kind: "question", question }),
  );
  expect(said).toMatch(/^🔴 Disk is full.*\n❓ Question: Ship it\?[^]*7 more/);
});
