/** Keeps the last `limit` bytes of a stream, however long it runs. */
export class Recording {
  /** Every byte seen, kept or not. */
  size = 0;
  private readonly ring: Buffer;

  constructor(limit: number) {
    this.ring = Buffer.alloc(limit);
  }

  get isCut(): boolean {
    return this.size > this.ring.length;
  }

  add(chunk: Buffer): void {
    const kept = chunk.subarray(-this.ring.length);
    const start = (this.size + chunk.length - kept.length) % this.ring.length;
    kept.copy(this.ring, 0, kept.copy(this.ring, start));
    this.size += chunk.length;
  }

  bytes(): Buffer {
    if (!this.isCut) return this.ring.subarray(0, this.size);
    const oldest = this.size % this.ring.length;
    return Buffer.concat([this.ring.subarray(oldest), this.ring.subarray(0, oldest)]);
  }
}
