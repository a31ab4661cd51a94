const values = [
  new URL('http://localhost/'),
  new URLSearchParams('a=1'),
  new Headers({ a: '1' }),
  new Request('http://localhost/'),
  new Response(),
  new FormData(),
  new ReadableStream(),
  new WritableStream(),
  new TransformStream(),
  { [Symbol.toStringTag]: 'URL', plain: true },
];
for (const value of values) {
  try {
    console.log(structuredClone(value));
  } catch (error) {
    console.log(value[Symbol.toStringTag], error.name, error.message);
  }
}
