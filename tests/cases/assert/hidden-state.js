const { isDeepStrictEqual } = require('node:util');

const makers = [
  (text) => new Blob([text]),
  (text) => new File([], text, { lastModified: 0 }),
  (text) => new Event(text),
  (text) => new CustomEvent('type', { detail: { text } }),
  (text) => AbortSignal.abort(text),
  (text) => new TextDecoder(text),
];
for (const make of makers) {
  const first = make('utf-8');
  console.log(
    first.constructor.name,
    isDeepStrictEqual(first, make('utf-8')),
    isDeepStrictEqual(first, make('latin1')),
  );
}
