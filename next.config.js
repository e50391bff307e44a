/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  devIndicators: false,
  images: { unoptimized: true },
  // A client that calls /mcp/ would lose its key on the redirect.
  skipTrailingSlashRedirect: true,
  // `npm test` checks types; repeating that here would only slow the first start.
  typescript: { ignoreBuildErrors: true },
  experimental: { optimizePackageImports: ["radix-ui"] },
};
