const text = 'some text '.repeat(14_000);
const collect = async (stream) => Buffer.concat(await Array.fromAsync(stream));

(async () => {
  for (const format of ['gzip', 'deflate', 'deflate-raw', 'brotli']) {
    const packed = await collect(new Blob([text]).stream().pipeThrough(new CompressionStream(format)));
    const unpack = (...parts) => collect(new Blob(parts).stream().pipeThrough(new DecompressionStream(format)));
    const nameOf = (error) => error.name;
    console.log(
      format,
      `${await unpack(packed)}` === text,
      await unpack(packed.subarray(0, -1)).catch(nameOf),
      await unpack(packed, 'junk').catch(nameOf),
    );
  }
})();
