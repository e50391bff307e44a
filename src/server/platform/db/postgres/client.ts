import { Client, type ClientConfig } from "pg";

/** The driver offers channel binding, but goes on without it. This client hangs up if the URL required it. */
export class PostgresClient extends Client {
  constructor(settings?: ClientConfig & { requireChannelBinding?: boolean }) {
    super(settings);
    if (!settings?.requireChannelBinding) return;

    const { connection } = this;
    const hangUp = (): void =>
      void connection.stream.destroy(
        new Error("channel_binding is required, and the server does not offer it"),
      );
    // These listeners run before the driver's, so no password is sent first.
    connection
      .on("authenticationCleartextPassword", hangUp)
      .on("authenticationMD5Password", hangUp)
      .on("authenticationOk", hangUp)
      .on("authenticationSASL", ({ mechanisms }: { mechanisms: string[] }) => {
        if (!settings.ssl || !mechanisms.includes("SCRAM-SHA-256-PLUS")) hangUp();
      })
      .on("authenticationSASLFinal", () => connection.off("authenticationOk", hangUp));
  }
}
