const EMPTY_MODULE = [0, 97, 115, 109, 1, 0, 0, 0];

/** Sections that are valid only with a feature: a function type that returns a vector, and an empty list of tags. */
const FEATURES = [
  { section: [1, 5, 1, 96, 0, 1, 123], name: 'SIMD', since: 'Chrome 91, Firefox 89 and Safari 16.4' },
  { section: [13, 1, 0], name: 'exceptions', since: 'Chrome 95, Firefox 100 and Safari 15.2' },
];

/** An error that says what the engine lacks, if that is why the core did not start; otherwise `cause` itself. */
export function explainFailedStart(cause: unknown): unknown {
  const reason = whatIsMissing();
  return reason ? new Error(reason, { cause }) : cause;
}

function whatIsMissing(): string | undefined {
  if (typeof WebAssembly !== 'object') return 'circlide needs WebAssembly, which is missing or switched off here';
  try {
    new WebAssembly.Module(new Uint8Array(EMPTY_MODULE));
  } catch {
    return globalThis.navigator?.userAgent === 'Cloudflare-Workers'
      ? 'Cloudflare Workers compile WebAssembly only while a module starts. Call circlide once at the top of the module, outside any handler: findPairs([])'
      : "circlide may not compile its WebAssembly here. Add 'wasm-unsafe-eval' to script-src in the Content-Security-Policy";
  }
  const missing = FEATURES.find(({ section }) => !WebAssembly.validate(new Uint8Array([...EMPTY_MODULE, ...section])));
  return missing && `circlide needs WebAssembly ${missing.name}, which came with ${missing.since}`;
}
