// A worker with the engine in it. The module is compiled once, as the page loads, and shared by all of them.

import { fromBase64 } from "../base64.ts";
import { messageOf } from "../words.ts";
import type { Reply, Request } from "./protocol.ts";

async function compile(): Promise<WebAssembly.Module> {
  const packed = fromBase64(document.getElementById("wasm")?.textContent ?? "");
  const stream = new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(stream, { headers: { "Content-Type": "application/wasm" } }));
}

const compiled = compile();
const scriptAddress = URL.createObjectURL(new Blob([WORKER_SCRIPT], { type: "text/javascript" }));

export class Thread {
  readonly #worker = new Worker(scriptAddress);
  readonly #started: Promise<void>;
  #hear: ((reply: Reply) => void) | null;

  constructor(hear: (reply: Reply) => void) {
    this.#hear = hear;
    this.#worker.onmessage = (event: MessageEvent<Reply>) => this.#hear?.(event.data);
    this.#worker.onerror = (event) => this.#hear?.({ kind: "crashed", reason: event.message ?? "it cannot start" });
    this.#started = compiled
      .then((wasm) => this.#worker.postMessage({ kind: "start", wasm } satisfies Request))
      .catch((error: unknown) => this.#hear?.({ kind: "crashed", reason: `it cannot start: ${messageOf(error)}` }));
  }

  post(request: Request): void {
    void this.#started.then(() => this.#worker.postMessage(request));
  }

  /** Nothing is heard after this, not even what is on its way. */
  terminate(): void {
    this.#hear = null;
    this.#worker.terminate();
  }
}
