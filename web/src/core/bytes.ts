const PLAIN = 'X'.charCodeAt(0);
const HIGH = 'Y'.charCodeAt(0);

/**
 * Reads a core, which is written one character to a byte so that it gzips nearly as well as the bytes do. It is all
 * ASCII, which survives any minifier and any page's encoding: Y adds 128 to the next character, and X takes it as it is.
 */
export function bytesOf(text: string): Uint8Array {
  const bytes = new Uint8Array(text.length);
  let count = 0;
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    bytes[count++] = code === HIGH ? text.charCodeAt(++at) + 128 : code === PLAIN ? text.charCodeAt(++at) : code;
  }
  return bytes.subarray(0, count);
}
