// One running copy of the workshop, on the page's thread or in a worker.

import type { Reply } from "./protocol";

interface Exports {
  memory: WebAssembly.Memory;
  buffer(length: number): number;
  respond(): number;
}

export class Instance {
  private constructor(private readonly exports: Exports) {}

  /** `pulse` is called again and again during long work. */
  static async of(module: WebAssembly.Module, pulse: (fraction: number) => void): Promise<Instance> {
    const { exports } = await WebAssembly.instantiate(module, { page: { pulse } });
    return new Instance(exports as unknown as Exports);
  }

  respond<T>(name: string, argument: unknown): Reply<T> {
    // Half a surrogate pair is no Unicode, and Rust would refuse the whole request for it.
    const mended = (_: string, value: unknown): unknown => (typeof value === "string" ? value.toWellFormed() : value);
    const request = new TextEncoder().encode(JSON.stringify({ [name]: argument }, mended));
    this.buffer(request.length).set(request);
    return JSON.parse(new TextDecoder().decode(this.buffer(this.exports.respond())));
  }

  private buffer(length: number): Uint8Array {
    // The call may grow the memory, so it comes first.
    const address = this.exports.buffer(length) >>> 0;
    return new Uint8Array(this.exports.memory.buffer, address, length);
  }
}
