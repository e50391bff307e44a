import { startCluster } from "../scripts/postgres.js";

export default async function startTestCluster() {
  const cluster = await startCluster();
  process.env.DEBRIEF_TEST_CLUSTER = cluster.url;
  return cluster.remove;
}
