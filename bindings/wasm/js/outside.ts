// What `src/host.rs` asks of the world. No exception may pass through the module, so a callback's is kept here.

export type Write = (text: string) => void;

/** Node's own stream, or else the console, a line at a time. */
function standard(stream: "stdout" | "stderr", log: Write): Write {
  const { process } = globalThis as { process?: Partial<Record<typeof stream, { write: Write }>> };
  const own = process?.[stream];
  if (own) return text => own.write(text);
  return text => log(text.replace(/\n$/, ""));
}

export class Outside {
  /** The latest exception of a callback. */
  fault: { cause: unknown } | undefined;
  panic: string | undefined;
  isMuted = false;
  readonly #started = performance.now();
  readonly #writers: { write: Write; decoder: TextDecoder }[];
  /** Where memory cannot be shared, as on most pages, a sleep watches the clock instead. */
  #bell = typeof SharedArrayBuffer === "function" && !("document" in globalThis) && new Int32Array(new SharedArrayBuffer(4));

  constructor(output?: Write, errorOutput?: Write) {
    const writers = [output ?? standard("stdout", console.log), errorOutput ?? standard("stderr", console.error)];
    this.#writers = writers.map(write => ({ write, decoder: new TextDecoder("utf-8", { ignoreBOM: true }) }));
  }

  /** Says something on `user_error`, as the program might. */
  complain(text: string): void {
    this.#writers[1]!.write(text);
  }

  write(isError: boolean, bytes: Uint8Array): boolean {
    const { write, decoder } = this.#writers[Number(isError)]!;
    try {
      if (!this.isMuted) write(decoder.decode(bytes, { stream: true }));
      return true;
    } catch (cause) {
      this.fault = { cause };
      return false;
    }
  }

  clock(): number {
    return performance.now() - this.#started;
  }

  date(): number {
    return Date.now();
  }

  /** As JSON: the name, the seconds east of UTC, and whether it is summer time. */
  zone(milliseconds: number): string | undefined {
    const date = new Date(milliseconds);
    if (Number.isNaN(date.getTime())) return undefined;
    const name = new Intl.DateTimeFormat("en", { timeZoneName: "short" }).formatToParts(date).find(part => part.type === "timeZoneName");
    const winter = Math.max(...[0, 6].map(month => new Date(date.getFullYear(), month).getTimezoneOffset()));
    return JSON.stringify([name?.value ?? "", Math.round(-60 * date.getTimezoneOffset()), date.getTimezoneOffset() < winter]);
  }

  nap(milliseconds: number): void {
    if (this.#bell) Atomics.wait(this.#bell, 0, 0, milliseconds);
  }

  seed(): bigint {
    return BigInt(Math.floor(Math.random() * 2 ** 53));
  }

  panicked(message: string): void {
    this.panic = message;
  }
}
