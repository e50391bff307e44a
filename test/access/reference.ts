import { anyone, type Operations } from "./rules";

export const operations: Operations = { "reference.openapi": { allows: anyone } };
