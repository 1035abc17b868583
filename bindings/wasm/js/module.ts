// Finding and compiling the WebAssembly module.

/** The module, its bytes, or where to fetch them. The package exports the file as `ferz/ferz.wasm`. */
export type Source = WebAssembly.Module | BufferSource | URL | string;

type Read = (place: URL | string) => Promise<BufferSource>;

export async function fetched(place: URL | string): Promise<BufferSource> {
  const response = await fetch(place);
  if (!response.ok) throw new Error(`cannot fetch ${place} (status ${response.status}); give ferz.wasm as the option wasm`);
  return response.arrayBuffer();
}

let read: Read = fetched;
let own: Promise<WebAssembly.Module> | undefined;

export function readWith(reader: Read): void {
  read = reader;
}

/** The package's own module is compiled once. */
export async function compiled(source?: Source): Promise<WebAssembly.Module> {
  if (source === undefined) {
    own ??= compiled(new URL("./ferz.wasm", import.meta.url));
    own.catch(() => (own = undefined));
    return own;
  }
  if (source instanceof WebAssembly.Module) return source;
  return WebAssembly.compile(typeof source === "string" || source instanceof URL ? await read(source) : source);
}
