import type { ReactNode } from "react";
import { trpc } from "@/features/api/trpc";
import { LocalAddressNotice } from "@/features/settings/local-address-notice";
import { useMe } from "@/features/shell/me";
import { ChoiceFields, readChoices } from "@/features/webhooks/choices";
import { Button } from "@/ui/button";
import { Card } from "@/ui/card";
import { CodeSnippet } from "@/ui/code-snippet";
import { Form } from "@/ui/form";
import { Section } from "@/ui/headings";
import { Notice } from "@/ui/notice";
import { toast } from "@/ui/toast";
import { toastFailure } from "@/ui/toast-failure";
import type { Mail } from "./types";

const EXAMPLE = `DEBRIEF_SMTP_URL=smtps://user:password@smtp.example.com
DEBRIEF_MAIL_FROM=debrief@example.com`;

export function MailSection({ mail }: { mail: Mail }): ReactNode {
  return mail.available ? <MailChoices mail={mail} /> : <MailIsOff />;
}

function MailIsOff(): ReactNode {
  return (
    <Section
      title="Mail is off"
      description="With mail, Debrief sends digests, alerts, reports and invitations, and people can reset a forgotten password."
    >
      <p className="mb-2 text-sm">
        To turn it on, whoever runs this server sets these two variables, and restarts it.
      </p>
      <CodeSnippet code={EXAMPLE} label="variables" wrap />
    </Section>
  );
}

function MailChoices({ mail }: { mail: Mail }): ReactNode {
  const { public_url } = useMe();
  const utils = trpc.useUtils();
  const refresh = (): Promise<void> => utils.mail.invalidate();
  const update = trpc.mail.update.useMutation({ onSuccess: () => refresh().then(() => toast("Saved.")) });
  const test = trpc.mail.test.useMutation({
    onSuccess: ({ delivered, result }) =>
      delivered
        ? toast.success(`A test is on its way to ${mail.address}`)
        : toast.error("The test was not sent", { description: result }),
    onError: toastFailure,
    onSettled: refresh,
  });

  return (
    <Section
      title="Alerts and reports by mail"
      description={`These go to ${mail.address} as they happen. A report comes with its content.`}
      actions={
        <Button busy={test.isPending} onClick={() => test.mutate()}>
          Send a test
        </Button>
      }
    >
      <Card className="p-4">
        <Form className="max-w-lg space-y-4" onSubmit={(field) => update.mutate(readChoices(field))}>
          {/* An unsubscription elsewhere changes these while the page is open. */}
          <ChoiceFields key={String([mail.attention_kinds, mail.report_types])} {...mail} />
          {update.error && <Notice tone="danger">{update.error.message}</Notice>}
          <Button type="submit" variant="primary" busy={update.isPending}>
            Save
          </Button>
        </Form>
      </Card>
      <LocalAddressNotice url={public_url}>Links in mail work only on the server itself.</LocalAddressNotice>
    </Section>
  );
}
