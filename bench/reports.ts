import type { Json } from "@/core/json/value";
import type { ReportArguments } from "@/core/report/schemas";

/** In the title of every report. */
export const COMMON_WORD = "routine";

const SYLLABLES = "ba co den fi gal hu jo ker la mi nor pa qui ras sel ta ul ven wi xo yar zen".split(" ");

/** Numbers from 0 to 1 that depend only on the seed. */
function seeded(seed: number): () => number {
  let state = Math.imul(seed + 1, 2654435761);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

/** Made-up content, with words as unevenly common as a real language's. */
export function contentMaker(seed: number): {
  number(below: number): number;
  words(count: number): string;
  times<Item>(count: number, make: (index: number) => Item): Item[];
} {
  const random = seeded(seed);
  const number = (below: number): number => Math.floor(random() * below);
  const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
    Array.from({ length: count }, (_, index) => make(index));
  const word = (): string =>
    [...Math.floor(20_000 ** random() + SYLLABLES.length).toString(SYLLABLES.length)]
      .map((digit) => SYLLABLES[parseInt(digit, SYLLABLES.length)])
      .join("");
  return { number, times, words: (count) => times(count, word).join(" ") };
}

type Maker = ReturnType<typeof contentMaker>;

const SHAPES: [type: string, payload: (make: Maker) => Json][] = [
  [
    "prospector.leads",
    ({ times, words, number }) => ({
      leads: times(7, () => ({
        company: words(2),
        contact: `${words(1)}@${words(1)}.example`,
        score: number(100),
        stage: ["new", "contacted", "qualified"][number(3)] ?? "",
        deal_size_usd: number(90_000),
        note: words(4),
      })),
    }),
  ],
  [
    "ops.health",
    ({ times, words, number }) => ({
      uptime: `99.${number(100)}%`,
      errors: number(6),
      latency_ms: 200 + number(60),
      cost_usd: 400 + number(4000) / 100,
      summary: `${words(50)}.`,
      services: times(8, (index) => ({
        name: `service-${index}`,
        state: "up",
        p95_ms: 80 + number(40),
        region: words(1),
      })),
    }),
  ],
  [
    "recon.changes",
    ({ times, words, number }) => ({
      changes: times(6, () => ({
        detected_at: new Date(Date.UTC(2026, 11, 1) + number(2_000_000) * 1000).toISOString(),
        competitor: words(1),
        change: words(8),
        url: `https://${words(1)}.example/${words(1)}`,
      })),
    }),
  ],
  [
    "chief-of-staff.brief",
    ({ times, words }) => ({
      markdown: times(3, () => `## ${words(3)}\n\n${words(30)}.\n\n- ${words(8)}\n- ${words(8)}`).join(
        "\n\n",
      ),
    }),
  ],
];

/** A report of about 1 KB, different for each `index` and agent. An agent keeps to one of four shapes. */
export function smallReport(index: number, agent: number): ReportArguments {
  const [report_type, payload] = SHAPES[agent % SHAPES.length] as (typeof SHAPES)[number];
  return {
    report_type,
    title: `A ${COMMON_WORD} report, number ${index}`,
    payload: payload(contentMaker(index * 1013 + agent)),
  };
}

const RUNS_A_LEAD = 5;

/** The name of an agent's nth lead. */
export const leadName = (agent: number, nth: number): string => contentMaker(nth * 1009 + agent).words(2);

/** An agent's nine leads, about 1 KB. Numbers and notes differ in each run, and every fifth replaces a lead. */
export function nineRows(run: number, agent: number): ReportArguments {
  const { times, words, number } = contentMaker(run * 1013 + agent);
  return {
    report_type: "prospector.leads",
    title: `A ${COMMON_WORD} report, number ${run}`,
    payload: times(9, (row) => ({
      company: leadName(agent, Math.floor(run / RUNS_A_LEAD) + row),
      score: number(100),
      stage: ["new", "contacted", "qualified"][number(3)] ?? "",
      deal_size_usd: number(90_000),
      note: words(4),
    })),
  };
}
