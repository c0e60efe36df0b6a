// The Rust workshop, which has all the chess. Quick requests are answered at once, and slow ones by a helper.

import { Instance } from "./instance";
import type { Catalogue, Drawing, Progress, QuickRequest, RefusalData, Reply, Requests, SlowRequest } from "./protocol";

/** So many replies are kept, since each redraw asks much the same as the last. */
const KEPT_REPLIES = 200;
const replies = new Map<string, Reply<unknown>>();

let module: WebAssembly.Module;
let instance: Instance;
export let catalogue: Catalogue;

export async function load(): Promise<void> {
  // Not `compileStreaming`, which fails on a host that does not know the file's type.
  const response = await fetch("perftwise.wasm");
  if (!response.ok) throw new Error(`perftwise.wasm: status ${response.status}`);
  module = await WebAssembly.compile(await response.arrayBuffer());
  instance = await Instance.of(module, () => {});
  catalogue = ask("catalogue", null);
}

/** Why there is no answer, in words for the reader. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly marked: RefusalData["marked"] = null,
    readonly drawing: Drawing | null = null,
  ) {
    super(message);
  }
}

function unwrap<T>(reply: Reply<T>): T {
  if ("ok" in reply) return reply.ok;
  throw new Refusal(reply.refusal.message, reply.refusal.marked, reply.refusal.drawing);
}

export function ask<Name extends QuickRequest>(name: Name, argument: Requests[Name][0]): Requests[Name][1] {
  const key = name + JSON.stringify(argument);
  const reply = replies.get(key) ?? instance.respond(name, argument);
  if (replies.size === KEPT_REPLIES) replies.clear();
  replies.set(key, reply);
  return unwrap(reply as Reply<Requests[Name][1]>);
}

/** Any other error is a fault of ours, and is passed on. */
export function refusalOf(error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  throw error;
}

/** The result, or the refusal in its place. */
export function attempt<T>(work: () => T): T | Refusal {
  try {
    return work();
  } catch (error) {
    return refusalOf(error);
  }
}

export function unlessRefused<T>(result: T | Refusal): T | undefined {
  return result instanceof Refusal ? undefined : result;
}

type OnProgress = (fraction: number) => void;

/** A worker. It hears nothing while it works, so to stop its work is to end it. */
export class Helper {
  readonly ready: Promise<unknown>;
  hasEnded = false;
  private readonly worker = new Worker("worker.js");
  private waiting: { settle: (reply: Reply<never>) => void; onProgress: OnProgress | undefined }[] = [];

  constructor() {
    this.worker.onmessage = ({ data }: MessageEvent<Progress | Reply<never>>) => {
      if ("fraction" in data) this.waiting[0]?.onProgress?.(data.fraction);
      else this.waiting.shift()?.settle(data);
    };
    this.worker.onerror = (event) => {
      event.preventDefault();
      const cause = event.message ? `, perhaps for lack of memory (${event.message})` : " to load";
      const waiting = this.waiting;
      this.stop();
      for (const { settle } of waiting) settle({ refusal: new Refusal(`a worker failed${cause}`) });
    };
    this.ready = this.send(module);
  }

  async ask<Name extends SlowRequest>(
    name: Name,
    argument: Requests[Name][0],
    onProgress?: OnProgress,
  ): Promise<Requests[Name][1]> {
    await this.ready;
    return this.send([name, argument], onProgress);
  }

  /** Whoever awaits a reply is never resumed, so no result can arrive late. */
  stop(): void {
    this.worker.terminate();
    this.waiting = [];
    this.hasEnded = true;
  }

  private send<T>(message: unknown, onProgress?: OnProgress): Promise<T> {
    this.worker.postMessage(message);
    return new Promise<Reply<T>>((settle) => this.waiting.push({ settle, onProgress })).then(unwrap);
  }
}
