// Respells the WebAssembly that Emscripten embedded in base 64. Base 64 spreads each byte over two characters, which
// hides repeats from gzip. Here a byte is always spelled the same way: one character for each of the commonest, and
// two for the rest. The download is a fifth smaller, and nearly that of a separate .wasm file.

/** Printable ASCII that needs no escape in a string, a template or an inline script. */
const alphabet = Array.from({ length: 95 }, (_, i) => String.fromCharCode(32 + i))
  .filter((character) => !'"\'`\\$<'.includes(character))
  .join('');

/**
 * Ships as it is written, so it uses only its arguments. The alphabet's last two characters begin a pair.
 * @param {string} text @param {string} alphabet @param {number[]} bytesByRank @param {number} length
 */
function readWasm(text, alphabet, bytesByRank, length) {
  const singles = alphabet.length - 2;
  const digits = new Uint8Array(128);
  for (let i = 0; i < alphabet.length; i++) digits[alphabet.charCodeAt(i)] = i;
  const bytes = new Uint8Array(length);
  for (let i = 0, at = 0; i < length; i++) {
    let rank = digits[text.charCodeAt(at++)];
    if (rank >= singles) rank = singles + (rank - singles) * alphabet.length + digits[text.charCodeAt(at++)];
    bytes[i] = bytesByRank[rank];
  }
  return bytes;
}

/** The arguments with which `readWasm` gives these bytes. @param {Buffer} bytes @returns {Parameters<typeof readWasm>} */
function spell(bytes) {
  const counts = new Uint32Array(256);
  for (const byte of bytes) counts[byte]++;
  const bytesByRank = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const singles = [...alphabet.slice(0, -2)];
  const pairs = [...alphabet.slice(-2)].flatMap((first) => [...alphabet].map((second) => first + second));
  const spellings = [...singles, ...pairs];
  const spellingOf = new Map(bytesByRank.map((byte, rank) => [byte, spellings[rank]]));
  return [Array.from(bytes, (byte) => spellingOf.get(byte)).join(''), alphabet, bytesByRank, bytes.length];
}

/** @type {import('rollup').Plugin} */
export const embedWasm = {
  name: 'embed-wasm',
  transform(source, file) {
    if (!/generated.core\.js$/.test(file)) return null;
    // "AGFzbQ" is the start of any WebAssembly module in base 64.
    const call = /[\w$]+\(["'](AGFzbQ[\w+/=]+)["']\)/.exec(source);
    if (!call) throw new Error(`${file} has no call that decodes its WebAssembly from base 64`);
    const bytes = Buffer.from(call[1], 'base64');
    const args = spell(bytes);
    if (!bytes.equals(readWasm(...args))) throw new Error('The WebAssembly does not survive being respelled');
    return `${readWasm}\n${source.replace(call[0], () => `readWasm(${args.map((arg) => JSON.stringify(arg))})`)}`;
  },
};
