import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { eventually } from "#test/eventually";
import { aReport } from "#test/examples";
import { faults, faultyProxy } from "#test/proxy";
import { team } from "#test/server";

const COMMAND = resolve("public/debrief-client.mjs");

/** A shell in an empty folder, in which `debrief` is the command. */
async function terminal() {
  const server = await team();
  const folder = mkdtempSync(join(tmpdir(), "debrief-test-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "debrief"), `#!/bin/sh\nexec node "${COMMAND}" "$@"\n`, { mode: 0o755 });

  function start(code: string, settings: Record<string, string> = {}) {
    const PATH = `${folder}:${process.env.PATH}`;
    const env = { PATH, DEBRIEF_URL: server.url, DEBRIEF_KEY: server.scout.key, ...settings };
    const child = spawn("bash", ["--norc", "-c", code], { cwd: folder, env });
    const printed = { stdout: "", stderr: "" };
    child.stdout.on("data", (chunk) => (printed.stdout += chunk));
    child.stderr.on("data", (chunk) => (printed.stderr += chunk));
    return { child, printed, done: once(child, "close").then(([status]) => ({ status, ...printed })) };
  }

  const filed = async () => (await server.owner.api.reports.list.query({})).reports;
  return {
    ...server,
    folder,
    start,
    filed,
    shell: (code: string, settings?: Record<string, string>) => start(code, settings).done,
    latest: async () => (await server.owner.rest("GET", `/reports/${(await filed())[0]?.id}`)).body,
  };
}

describe("report", () => {
  test.for([
    ['\uFEFF{"id": 12345678901234567890, "ok": 3}\r\n', "kpi"],
    ['{"shop": "a", "sales": 1}\n{"shop": "b", "sales": 2}\n', "table"],
    ["shop;sales\r\nKöln;1\r\nBonn;2\r\n", "table"],
    ["# Weekly\n\nAll is **well**.\n", "markdown"],
  ] as const)("files %j from a file or a pipe", async ([content, kind]) => {
    const { shell, folder, latest } = await terminal();
    writeFileSync(join(folder, "my data"), content);

    const { stdout } = await shell("debrief report --type ops.weekly_sales --json 'my data'");
    expect(JSON.parse(stdout).rendered_as).toContain(kind);
    expect(stdout).not.toContain("was a string");
    const fromFile = await latest();
    expect(fromFile.title).toBe("Weekly sales");
    if (kind === "kpi") expect(fromFile.payload.id).toBe("12345678901234567890");

    const piped = await shell(
      "cat 'my data' | debrief report --type a.b --title Up --subject eu --status warning",
    );
    const fromPipe = await latest();
    expect(piped.stdout).toMatch(new RegExp(`/reports/${fromPipe.id}\n$`));
    expect(fromPipe).toMatchObject({
      payload: fromFile.payload,
      title: "Up",
      subject: "eu",
      status: "warning",
    });
  });

  test("reads a file that Windows saved as UTF-16", async () => {
    const { shell, folder, latest } = await terminal();
    writeFileSync(join(folder, "sales.json"), '\uFEFF{"Köln": 3}\r\n', "utf16le");
    await shell("debrief report --type a.b sales.json");
    expect((await latest()).payload).toEqual({ Köln: 3 });
  });

  test("blanks out its own key and any other", async () => {
    const { shell, owner, latest } = await terminal();
    await shell(`echo "Used ${owner.key}" | debrief report --type a.b --title "As $DEBRIEF_KEY"`);
    expect(await latest()).toMatchObject({ title: "As [DEBRIEF_KEY]", payload: "Used [DEBRIEF_KEY]\n" });
  });

  test("says in one line why it filed nothing", async () => {
    const { shell, filed } = await terminal();
    for (const [code, cause] of [
      ["echo 1 | debrief report", "Add --type"],
      ["echo 1 | debrief report --type brief", "needs a namespace"],
      ["echo 1 | debrief report --tpye a.b", "--tpye"],
      ["echo | debrief report --type a.b", "is empty"],
      [String.raw`printf '// Export\n{}' > a.json; debrief report --type a.b a.json`, "Remove any comment"],
      ["debrief report --type a.b .", "is a folder"],
      ["debrief report --type a.b missing.csv", "missing.csv"],
      [`echo '{"cut": [1,' | debrief report --type a.b`, "does not parse"],
      [String.raw`printf 'K\366ln' | debrief report --type a.b`, "not UTF-8"],
      ["yes 2>/dev/null | debrief report --type a.b", "limit of 5 MiB"],
      ["echo 1 | DEBRIEF_KEY= debrief report --type a.b", "Set DEBRIEF_KEY"],
      ["echo 1 | DEBRIEF_URL=debrief.example debrief report --type a.b", "Set DEBRIEF_URL"],
    ] as const) {
      const { status, stderr } = await shell(code);
      expect({ status, stderr }).toEqual({
        status: 1,
        stderr: expect.stringMatching(/^debrief-client: .*\n$/),
      });
      expect(stderr).toContain(cause);
    }
    expect(await filed()).toEqual([]);
  });
});

describe("run", () => {
  const RUN = "debrief run --type ops.backup";

  test("files what the command printed, and passes on its input and output", async () => {
    const { shell, latest } = await terminal();
    const ran = await shell(
      `echo '{"files": 3}' | ${RUN} -- sh -c 'cat > /dev/stdout; echo "$0" > /dev/stderr' --help`,
    );
    expect(ran).toEqual({ status: 0, stdout: '{"files": 3}\n', stderr: "--help\n" });
    expect(await latest()).toMatchObject({ title: "Backup", status: "ok", payload: { files: 3 } });

    await shell(`${RUN} -- sh -c 'echo Copied >&2'`);
    expect(await latest()).toMatchObject({ status: "ok", payload: { exit_code: 0, log: "Copied" } });
  });

  test("files a failure with its exit code and the end of its log, less the key", async () => {
    const { shell, latest } = await terminal();
    expect(
      await shell(`${RUN} -- sh -c '{ seq 50000; echo "No room for $DEBRIEF_KEY"; } >&2; exit 3'`),
    ).toMatchObject({ status: 3 });

    const { payload, ...report } = await latest();
    expect(report).toMatchObject({ status: "error", title: "Backup failed with exit code 3" });
    expect(payload.exit_code).toBe(3);
    expect(payload.log).toMatch(/^…\n4\d{4}\n[\d\n]+\n50000\nNo room for \[DEBRIEF_KEY\]$/);
  });

  test.for([
    ["sh -c 'kill -KILL $$'", 137, "Backup was killed by SIGKILL"],
    ["./missing", 127, "Backup could not start: ./missing was not found"],
    ["/dev/null", 126, "Backup could not start: /dev/null cannot be executed"],
  ] as const)("files %s as an error", async ([command, status, title]) => {
    const { shell, latest } = await terminal();
    expect(await shell(`${RUN} -- ${command}`)).toMatchObject({ status });
    expect(await latest()).toMatchObject({ status: "error", title, payload: { exit_code: status } });
  });

  test("a time-out stops the command and all that it started", async () => {
    const { shell, latest } = await terminal();
    // The inner process ignores SIGTERM, and keeps `yes` waiting for as long as it lives.
    const script = 'exec 3<&0; (trap "" TERM; sleep 100) & wait';
    expect(await shell(`yes | ${RUN} --timeout 0.5s -- sh -c '${script}'`)).toMatchObject({ status: 124 });
    expect(await latest()).toMatchObject({ status: "error", title: "Backup timed out after 0.5 s" });
  });

  test.for(["SIGTERM", "SIGINT", "SIGHUP"] as const)(
    "%s reaches the command, and is reported",
    async (signal) => {
      const { start, latest } = await terminal();
      const script = 'trap "echo Cleaned up; exit 7" TERM INT HUP; echo Ready; while :; do sleep 1; done';
      const { child, printed, done } = start(`exec ${RUN} -- sh -c '${script}'`);
      await eventually(() => expect(printed.stdout).toBe("Ready\n"));
      child.kill(signal);

      expect(await done).toMatchObject({ status: 7, stdout: "Ready\nCleaned up\n" });
      expect(await latest()).toMatchObject({ status: "error", title: `Backup was stopped by ${signal}` });
    },
  );

  test("a signal that comes just after the command has exited loses neither its report nor its code", async () => {
    const { shell, latest } = await terminal();
    const script = "(while kill -0 $$ 2>/dev/null; do sleep 0.05; done; kill $PPID) & exit 3";
    expect(await shell(`${RUN} -- sh -c '${script}'`)).toMatchObject({ status: 3 });
    expect(await latest()).toMatchObject({ title: "Backup failed with exit code 3" });
  });

  test("huge and binary output passes through whole, and the run is still reported", async () => {
    const { shell, latest } = await terminal();
    for (const [command, note] of [
      ["seq 1200000", "more than a report holds"],
      ["seq 5000000", "more than a report holds"],
      ["head -c 300000 /dev/zero", "300,000 bytes that are not text"],
    ] as const) {
      expect(await shell(`${RUN} -- ${command} | cmp - <(${command})`)).toMatchObject({
        status: 0,
        stdout: "",
      });
      expect(await latest()).toMatchObject({
        status: "ok",
        payload: { note: expect.stringContaining(note) },
      });
    }
  });

  test.runIf(process.platform === "linux")("output that is lost to a full disk is a failure", async () => {
    const { shell, latest } = await terminal();
    expect(await shell(`${RUN} --timeout 2H -- echo Dump > /dev/full`)).toMatchObject({ status: 1 });
    expect(await latest()).toMatchObject({
      status: "error",
      title: expect.stringContaining("no space left"),
    });
  });

  test("output that is refused is still reported, with the reason", async () => {
    const { shell, latest } = await terminal();
    expect(await shell(`${RUN} -- echo '{"cut": [1,'`)).toMatchObject({ status: 0 });
    const payload = { note: expect.stringContaining("does not parse"), log: '{"cut": [1,' };
    expect(await latest()).toMatchObject({ status: "warning", payload });
  });

  test("it ends when its reader has gone, and does not wait for a process left in the background", async () => {
    const { shell, filed, folder } = await terminal();
    expect((await shell(`${RUN} -- yes | head -1`)).stdout).toBe("y\n");

    expect(await shell(`${RUN} -- sh -c 'sleep 600 & echo $! > pid; echo Started'`)).toMatchObject({
      status: 0,
    });
    process.kill(Number(readFileSync(join(folder, "pid"), "utf8")));
    expect(await filed()).toHaveLength(2);
  });

  test("the command runs, and keeps its exit code, when nothing can be filed", async () => {
    const { shell, stop } = await terminal();
    const expectUnharmed = async (cause: string, settings = {}) => {
      const ran = await shell(`${RUN} --retry-for 0 -- sh -c 'echo Copied; exit 4'`, settings);
      expect(ran).toEqual({ status: 4, stdout: "Copied\n", stderr: expect.stringContaining(cause) });
      expect(await shell(`${RUN} --retry-for 0 -- true`, settings)).toMatchObject({ status: 0 });
    };
    await expectUnharmed("Set DEBRIEF_KEY", { DEBRIEF_KEY: "" });
    await expectUnharmed("was not reported", { DEBRIEF_KEY: "dbf_revoked" });
    await stop();
    await expectUnharmed("Could not reach Debrief");
  });

  test("a run is filed once when the answer is lost", async () => {
    const { shell, url, filed } = await terminal();
    const ran = await shell(`${RUN} -- echo Copied`, { DEBRIEF_URL: await faultyProxy(url, faults.drop) });
    expect(ran.stderr).toBe("");
    expect(await filed()).toHaveLength(1);
  });
});

test("neither command marks a reply as given", async () => {
  const { shell, owner, scout } = await terminal();
  const { report_id } = await scout.api.reports.create.mutate(aReport());
  await owner.rest("POST", `/reports/${report_id}/notes`, { text: "Skip staging" });

  const ran = await shell("debrief run --type a.b -- echo Hi && echo Hi | debrief report --type a.b");
  expect(ran).toMatchObject({ status: 0, stderr: "" });
  const { replies } = (await scout.rest("GET", "/replies")).body;
  expect(replies).toMatchObject([{ text: "Skip staging", first_given_at: null }]);
});
