// Finding and compiling the WebAssembly module.

/** The module, its bytes, or where to fetch them. The package exports the file as `ferz/ferz.wasm`. */
export type Source = WebAssembly.Module | BufferSource | URL | string;

type Loader = (place: URL | string) => Promise<WebAssembly.Module>;

export async function fetched(place: URL | string): Promise<WebAssembly.Module> {
  const { ok, status, body } = await fetch(place);
  if (!ok) throw new Error(`cannot fetch ${place} (status ${status}); give ferz.wasm as the option wasm`);
  // Not every server knows the type that compiling on the way asks for.
  return WebAssembly.compileStreaming(new Response(body, { headers: { "content-type": "application/wasm" } }));
}

let load: Loader = fetched;
let own: Promise<WebAssembly.Module> | undefined;

export function loadWith(loader: Loader): void {
  load = loader;
}

/** The package's own module is compiled once. */
export async function compiled(source?: Source): Promise<WebAssembly.Module> {
  if (source === undefined) {
    own ??= compiled(new URL("./ferz.wasm", import.meta.url));
    own.catch(() => (own = undefined));
    return own;
  }
  if (source instanceof WebAssembly.Module) return source;
  return typeof source === "string" || source instanceof URL ? load(source) : WebAssembly.compile(source);
}
