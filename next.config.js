/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  devIndicators: false,
  // The default address. In development Next serves only localhost unless told, and pages would never hydrate.
  allowedDevOrigins: ["127.0.0.1"],
  images: { unoptimized: true },
  // A client that calls /mcp/ would lose its key on the redirect.
  skipTrailingSlashRedirect: true,
  redirects: async () => [
    // Some mail programs write the "#" in a public link as "%23".
    { source: "/:page(shared|wall)%23:token", destination: "/:page#:token", permanent: false },
    // Next drops ".rsc" from the end of a parameter. The agent's page takes the "~" off again; no name has one.
    { source: "/agents/:name(.+\\.rsc)", destination: "/agents/:name~", permanent: false },
  ],
  // `npm test` checks types; repeating that here would only slow the first start.
  typescript: { ignoreBuildErrors: true },
  experimental: {
    optimizePackageImports: ["radix-ui"],
    // It would load every page in one go, just as the first reports arrive.
    preloadEntriesOnStart: false,
  },
};
