// A worker is sent the compiled workshop, and then requests. It replies to each in turn.

import { Instance } from "./instance";

let instance: Promise<Instance>;

self.onmessage = async ({ data }: MessageEvent<WebAssembly.Module | [name: string, argument: unknown]>) => {
  try {
    if (data instanceof WebAssembly.Module) {
      instance = Instance.of(data);
      await instance;
      postMessage({ ok: null });
    } else {
      postMessage((await instance).respond(data[0], data[1]));
    }
  } catch (error) {
    // Only an error that is reported reaches the page. A rejected promise would not.
    reportError(error);
  }
};
