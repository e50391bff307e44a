import type { Client } from "pg";

/** The secret that signs cookies on every instance. The first one offered is kept. */
export async function agreeOnSecret(client: Client, offered: string): Promise<string> {
  await client.query("INSERT INTO secret (id, value) VALUES (1, $1) ON CONFLICT DO NOTHING", [offered]);
  const { rows } = await client.query("SELECT value FROM secret");
  return (rows as [{ value: string }])[0].value;
}
