// Strings in every encoding, views, corked batches and large writes arrive in order and are counted.
const { buffer } = require('node:stream/consumers');
const { pair } = require('./fixtures');

(async () => {
  const [client, peer] = await pair();
  client.write('é😀\ud800');
  client.write('é', 'latin1');
  client.write('6869', 'hex');
  client.write('é', 'utf16le');
  client.cork();
  client.write('a');
  client.write(new Uint8Array([1, 2, 3]).subarray(1));
  client.write('');
  client.write('é', 'LATIN1');
  console.log(client.bytesWritten, client.writableLength);
  client.end();
  console.log((await buffer(peer)).toString('hex'), peer.bytesRead);

  const [sender, receiver] = await pair();
  const parts = ['head', Buffer.alloc(6_000_000, 'xyz'), 'é'.repeat(100_000), 'tail'];
  sender.cork();
  for (const part of parts) sender.write(part);
  sender.end();
  console.log(
    Buffer.concat(parts.map((part) => Buffer.from(part))).equals(await buffer(receiver)),
    sender.bytesWritten,
  );
})();
