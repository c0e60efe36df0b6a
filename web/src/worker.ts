// A worker is sent the compiled workshop, and then requests. It replies to each in turn.

import { Instance } from "./instance";
import type { Progress } from "./protocol";

/** The least milliseconds between two reports of progress. */
const PAUSE = 200;

let instance: Promise<Instance>;
let reportedAt = 0;

function pulse(fraction: number): void {
  if (performance.now() < reportedAt + PAUSE) return;
  reportedAt = performance.now();
  postMessage({ fraction } satisfies Progress);
}

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | [name: string, argument: unknown]>) => {
  try {
    if (data instanceof WebAssembly.Module) {
      instance = Instance.of(data, pulse);
      await instance;
      postMessage({ ok: null });
    } else {
      // Until a count has begun, the pulse still tells of the one before.
      reportedAt = performance.now();
      postMessage((await instance).respond(data[0], data[1]));
    }
  } catch (error) {
    // Only an error that is reported reaches the page. A rejected promise would not.
    reportError(error);
  }
};
