import { type ReactNode, useState } from "react";
import { describeSchedule } from "@/core/series/describe-schedule";
import type { Schedule } from "@/core/series/schedule";
import { type Outputs, trpc } from "@/features/api/trpc";
import { Button } from "@/ui/button";
import { Form } from "@/ui/form";
import { Notice } from "@/ui/notice";
import { Segmented } from "@/ui/segmented";
import { Select } from "@/ui/select";
import { TextField } from "@/ui/text-field";
import { DateTime } from "@/ui/time/date-time";
import { formatClock, type formatDateTime, formatLongDate } from "@/ui/time/format";
import { ZoneSelect } from "@/ui/time/zone-select";
import { toast } from "@/ui/toast";

type Expectations = Outputs["attention"]["expectations"];

const MODES = [
  { value: "learned", label: "Learned" },
  { value: "interval", label: "Interval" },
  { value: "cron", label: "Cron" },
  { value: "off", label: "Off" },
] as const;
type Mode = (typeof MODES)[number]["value"];

const UNITS = { seconds: 1, minutes: 60, hours: 3600, days: 86_400 };

function modeOf({ off, cron, every_seconds }: Schedule): Mode {
  if (off) return "off";
  if (cron) return "cron";
  return every_seconds ? "interval" : "learned";
}

function scheduleOf(mode: Mode, field: (name: string) => string): Schedule {
  const seconds = (name: string): number | undefined =>
    field(name) === "" ? undefined : Math.round(Number(field(name)) * Number(field(`${name}_unit`)));
  if (mode === "interval") return { every_seconds: seconds("every"), grace_seconds: seconds("grace") };
  if (mode === "cron")
    return { cron: field("cron"), timezone: field("timezone"), grace_seconds: seconds("grace") };
  return mode === "off" ? { off: true } : {};
}

export function ScheduleEditor({
  seriesId,
  expectations,
}: {
  seriesId: string;
  expectations: Expectations;
}): ReactNode {
  const { schedule, can_manage } = expectations;
  const [mode, setMode] = useState(modeOf(schedule));
  const utils = trpc.useUtils();
  const save = trpc.attention.setSchedule.useMutation({
    onSuccess: () => utils.attention.invalidate().then(() => toast("Schedule saved")),
  });
  const hasFields = mode === "interval" || mode === "cron";

  return (
    <section aria-label="Schedule">
      <h3 className="font-medium">Schedule</h3>
      <p className="text-sm text-muted">
        <CurrentSchedule {...expectations} />
      </p>
      <NextRuns runs={expectations.next_runs} />
      {can_manage && (
        <Form
          className="mt-3 space-y-3"
          onSubmit={(field) => save.mutate({ id: seriesId, ...scheduleOf(mode, field) })}
        >
          <Segmented label="Kind of schedule" options={MODES} value={mode} onChange={setMode} />
          {hasFields && (
            <div className="grid gap-3 sm:grid-cols-2">
              {mode === "interval" ? (
                <Duration
                  name="every"
                  label="Reports every"
                  seconds={schedule.every_seconds ?? UNITS.hours}
                  required
                />
              ) : (
                <CronFields {...schedule} />
              )}
              <Duration name="grace" label="Grace before it is late" seconds={schedule.grace_seconds} />
            </div>
          )}
          {save.error && <Notice tone="danger">{save.error.message}</Notice>}
          {(hasFields || mode !== modeOf(schedule)) && (
            <div>
              <Button type="submit" variant="primary" busy={save.isPending}>
                Save schedule
              </Button>
            </div>
          )}
        </Form>
      )}
    </section>
  );
}

function CurrentSchedule({ schedule, learned, late_at }: Expectations): ReactNode {
  if (schedule.off) return "This series is never late.";
  const expected = describeSchedule(schedule) ?? learned;
  if (!expected) return "No rhythm yet, so it cannot be late. One is learned after five regular reports.";
  return (
    <>
      It {expected}
      {late_at && (
        <>
          , and counts as late from <DateTime at={late_at} />
        </>
      )}
      .
    </>
  );
}

const formatRun: typeof formatDateTime = (at, zone) =>
  `${formatLongDate(at, zone)} at ${formatClock(at, zone)}`;

/** A pattern is easy to get wrong, and its runs are not. */
function NextRuns({ runs }: { runs: string[] }): ReactNode {
  if (runs.length === 0) return null;
  return (
    <div className="mt-2 flex gap-x-3 text-sm max-sm:flex-col">
      <span className="text-muted">Next runs, in your time</span>
      <ol aria-label="Next runs" className="tabular-nums">
        {runs.map((at) => (
          <li key={at}>
            <DateTime at={at} format={formatRun} />
          </li>
        ))}
      </ol>
    </div>
  );
}

function CronFields({ cron = "0 9 * * 1-5", timezone }: Schedule): ReactNode {
  return (
    <>
      <TextField
        label="Cron pattern"
        name="cron"
        defaultValue={cron}
        hint="Minute, hour, day, month, weekday"
        autoComplete="off"
        required
      />
      <ZoneSelect timezone={timezone} />
    </>
  );
}

interface DurationProps {
  name: string;
  label: string;
  seconds: number | undefined;
  required?: boolean;
}

function Duration({ name, label, seconds, required }: DurationProps): ReactNode {
  const unit = seconds ? (Object.values(UNITS).findLast((size) => seconds % size === 0) ?? 1) : UNITS.minutes;
  return (
    <div className="flex items-end gap-2 self-start">
      <TextField
        label={label}
        name={name}
        type="number"
        min={0}
        step="any"
        required={required}
        placeholder={required ? undefined : "Automatic"}
        defaultValue={seconds && seconds / unit}
        className="flex-1"
      />
      <Select label={`Unit of ${name}`} hideLabel name={`${name}_unit`} defaultValue={unit} className="w-28">
        {Object.entries(UNITS).map(([word, size]) => (
          <option key={word} value={size}>
            {word}
          </option>
        ))}
      </Select>
    </div>
  );
}
