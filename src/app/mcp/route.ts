const handle = (request: Request): Promise<Response> => globalThis.debrief.mcp(request);

export { handle as DELETE, handle as GET, handle as POST };
