// Runs jobs in a worker of their own, one at a time.

import type { Job, Jobs, Reply } from "./protocol.ts";
import { Thread } from "./thread.ts";

type Result<Name extends keyof Jobs> = Awaited<ReturnType<Jobs[Name]>>;

export class Helper {
  readonly #seconds: number;
  #thread: Thread | null = null;
  #pending: { resolve(result: unknown): void; reject(error: Error): void; timer: number } | null = null;

  /** A job fails if it takes longer than `seconds`. */
  constructor(seconds: number) {
    this.#seconds = seconds;
  }

  /** The result is null if the job is cancelled, as it is by the next one. */
  run<Name extends keyof Jobs>(name: Name, task: Parameters<Jobs[Name]>[0]): Promise<Result<Name> | null> {
    this.cancel();
    this.#thread ??= new Thread((reply) => this.#hear(reply));
    this.#thread.post({ kind: "job", name, task } as Job);
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => this.#fail(`it takes more than ${this.#seconds} seconds`), this.#seconds * 1000);
      this.#pending = { resolve, reject, timer };
    });
  }

  cancel(): void {
    if (this.#pending) this.#dismissThread();
    this.#takePending()?.resolve(null);
  }

  #hear(reply: Reply): void {
    if (reply.kind === "result") this.#takePending()?.resolve(reply.result);
    if (reply.kind === "crashed") this.#fail(reply.reason);
  }

  #fail(reason: string): void {
    this.#dismissThread();
    this.#takePending()?.reject(new Error(reason));
  }

  #dismissThread(): void {
    this.#thread?.terminate();
    this.#thread = null;
  }

  #takePending() {
    const pending = this.#pending;
    clearTimeout(pending?.timer);
    this.#pending = null;
    return pending;
  }
}
