// Bytes as text. The alphabet is the one for addresses, with no padding.

export function toBase64(bytes: Uint8Array): string {
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  // Newer browsers do this many times as fast, which counts for the engine as the page starts.
  const native = Uint8Array as { fromBase64?(text: string, options: object): Uint8Array<ArrayBuffer> };
  if (native.fromBase64) return native.fromBase64(text, { alphabet: "base64url" });
  const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}
