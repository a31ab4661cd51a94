const { open } = require('node:fs/promises');

function attempt(value, transfer) {
  try {
    structuredClone(value, { transfer });
  } catch (error) {
    console.log(error.name, error.message);
  }
}

async function main() {
  const stream = ReadableStream.from(['chunk']);
  attempt({ stream, bad: () => {} }, [stream]);
  attempt(stream, [stream, stream]);
  attempt(stream, [stream, {}]);
  console.log(stream.locked);
  const twin = structuredClone(stream, { transfer: [stream] });
  console.log(stream.locked, await Array.fromAsync(twin));

  await using file = await open(__filename);
  attempt({ file, bad: () => {} }, [file]);
  console.log((await file.stat()).isFile());
}
main();
