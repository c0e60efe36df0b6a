// The Rust workshop, which has all the chess. Quick requests are answered at once, and slow ones by a helper.

import { Instance } from "./instance";
import type { Catalogue, QuickRequest, RefusalData, Reply, Requests, SlowRequest } from "./protocol";

let module: WebAssembly.Module;
let instance: Instance;
export let catalogue: Catalogue;

export async function load(): Promise<void> {
  // Not `compileStreaming`, which fails on a host that does not know the file's type.
  const response = await fetch("perftwise.wasm");
  if (!response.ok) throw new Error(`perftwise.wasm: status ${response.status}`);
  module = await WebAssembly.compile(await response.arrayBuffer());
  instance = await Instance.of(module);
  catalogue = ask("catalogue", null);
}

/** Why there is no answer, in words for the reader. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly marked: RefusalData["marked"] = null,
  ) {
    super(message);
  }
}

function unwrap<T>(reply: Reply<T>): T {
  if ("ok" in reply) return reply.ok;
  throw new Refusal(reply.refusal.message, reply.refusal.marked);
}

export function ask<Name extends QuickRequest>(name: Name, argument: Requests[Name][0]): Requests[Name][1] {
  return unwrap(instance.respond(name, argument));
}

/** The result, or the refusal in its place. */
export function attempt<T>(work: () => T): T | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** A worker. Nothing can interrupt WebAssembly, so to stop its work is to end it. */
export class Helper {
  readonly ready: Promise<unknown>;
  hasEnded = false;
  private readonly worker = new Worker("worker.js");
  private waiting: ((reply: Reply<never>) => void)[] = [];

  constructor() {
    this.worker.onmessage = ({ data }) => this.waiting.shift()?.(data);
    this.worker.onerror = (event) => {
      event.preventDefault();
      const cause = event.message ? `, perhaps for lack of memory (${event.message})` : " to load";
      const waiting = this.waiting;
      this.stop();
      for (const settle of waiting) settle({ refusal: { message: `a worker failed${cause}`, marked: null } });
    };
    this.ready = this.send(module);
  }

  async ask<Name extends SlowRequest>(name: Name, argument: Requests[Name][0]): Promise<Requests[Name][1]> {
    await this.ready;
    return this.send([name, argument]);
  }

  /** Whoever awaits a reply is never resumed, so no result can arrive late. */
  stop(): void {
    this.worker.terminate();
    this.waiting = [];
    this.hasEnded = true;
  }

  private send<T>(message: unknown): Promise<T> {
    this.worker.postMessage(message);
    return new Promise<Reply<T>>((settle) => this.waiting.push(settle)).then(unwrap);
  }
}
