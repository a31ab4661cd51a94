const { resolveObjectURL } = require('node:buffer');

(async () => {
  const source = Uint8Array.of(0x61, 0x62);
  const blob = new Blob([source, 'é\r\n', new Blob(['c']), 1], { type: 'Text/Plain', endings: 'native' });
  source.fill(0);
  console.log(
    blob,
    JSON.stringify(await blob.text()),
    await blob.slice(1, -3, 'a/b').bytes(),
    await blob.slice(9).arrayBuffer(),
  );
  console.log(Buffer.concat(await Array.fromAsync(blob.stream())));
  console.log(new File([blob], 'name.txt', { lastModified: 5 }));
  const url = URL.createObjectURL(blob);
  console.log(resolveObjectURL(url).size);
  URL.revokeObjectURL(url);
  console.log(resolveObjectURL(url));
})();
