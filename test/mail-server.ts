import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import { type ParsedMail, simpleParser } from "mailparser";
import { SMTPServer, type SMTPServerOptions } from "smtp-server";

type Received = ParsedMail & { recipients: string[]; raw: string };

/** An SMTP reply, as smtp-server wants it. */
export const smtpError = (responseCode: number, message: string) =>
  Object.assign(new Error(message), { responseCode });

/** A real SMTP server on loopback, which keeps each message that it accepts. */
export async function startMailServer(options: SMTPServerOptions = {}) {
  let server: SMTPServer;

  async function listen(port: number) {
    server = new SMTPServer({
      authOptional: true,
      hideSTARTTLS: true,
      disableReverseLookup: true,
      closeTimeout: 1,
      onRcptTo: ({ address }, _, done) => done(mail.refuseRecipient(address)),
      async onData(stream, { envelope }, done) {
        const raw = await buffer(stream);
        const recipients = envelope.rcptTo.map(({ address }) => address);
        const message = Object.assign(await simpleParser(raw), { recipients, raw: raw.toString() });
        const refusal = await mail.refuseMessage(message);
        if (!refusal) mail.messages.push(message);
        done(refusal);
      },
      ...options,
    });
    // A client that hangs up is an error to this library.
    server.on("error", () => undefined);
    const listener = server.listen(port, "127.0.0.1");
    await once(listener, "listening");
    return (listener.address() as AddressInfo).port;
  }

  const port = await listen(0);
  const mail = {
    port,
    env: { DEBRIEF_SMTP_URL: `smtp://127.0.0.1:${port}`, DEBRIEF_MAIL_FROM: "Debrief <debrief@example.com>" },
    messages: [] as Received[],
    refuseRecipient: (_address: string): Error | undefined => undefined,
    refuseMessage: (_message: Received): Error | undefined | Promise<undefined> => undefined,
    to: (address: string): Received[] =>
      mail.messages.filter(({ recipients }) => recipients.includes(address)),
    stop: () => new Promise<void>((resolve) => server.close(resolve)),
    /** On the same port. */
    restart: () => listen(port),
  };
  return mail;
}

export const linksIn = ({ text = "" }: ParsedMail): string[] => text.match(/https?:\/\/\S+/g) ?? [];

export function unsubscribeLinkOf({ raw }: Received): string {
  return /^List-Unsubscribe: <(.+)>/m.exec(raw)?.[1] ?? "";
}
