import fc from "fast-check";
import { expect, test } from "vitest";
import { Recording } from "./recording";

test("a recording is the end of what was added, however that was divided", () => {
  const property = fc.property(
    fc.array(fc.uint8Array({ maxLength: 20 })),
    fc.integer({ min: 1, max: 30 }),
    (chunks, limit) => {
      const recording = new Recording(limit);
      for (const chunk of chunks) recording.add(Buffer.from(chunk));
      expect(recording.bytes()).toEqual(Buffer.concat(chunks).subarray(-limit));
    },
  );
  fc.assert(property, { seed: 1 });
});
