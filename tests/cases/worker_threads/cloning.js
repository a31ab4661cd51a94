// What structured cloning keeps, moves and refuses.
const { MessageChannel, markAsUntransferable, receiveMessageOnPort } = require('node:worker_threads');

function attempt(label, action) {
  try {
    console.log(label, action());
  } catch (error) {
    console.log(label, 'throws', error.name, error.code);
  }
}

const cyclic = {
  map: new Map([[1n, new Set([/a/g])]]),
  date: new Date(0),
  bytes: Buffer.from([1]).subarray(0, 1).length,
};
cyclic.self = cyclic;
console.log(structuredClone(cyclic), structuredClone(new RangeError('r')) instanceof RangeError);

const moved = new ArrayBuffer(4);
console.log(structuredClone(moved, { transfer: [moved] }).byteLength, moved.byteLength);
const shared = new Int32Array(new SharedArrayBuffer(4));
structuredClone(shared)[0] = 7;
console.log(shared[0]);

const { port1, port2 } = new MessageChannel();
const inner = new MessageChannel();
const kept = new ArrayBuffer(1);
markAsUntransferable(kept);
attempt('function', () => structuredClone({ f() {} }));
attempt('symbol', () => structuredClone(Symbol('s')));
attempt('detached', () => structuredClone(0, { transfer: [moved] }));
attempt('marked', () => structuredClone(kept, { transfer: [kept] }));
attempt('unlisted port', () => port1.postMessage(inner.port1));
attempt('own port', () => port1.postMessage(0, [port1]));
const secret = {};
require('node:worker_threads').markAsUncloneable(secret);
attempt('uncloneable', () => structuredClone([new Map([[1, { secret }]])]));

inner.port2.postMessage('sent before the move');
port1.postMessage({ port: inner.port1 }, [inner.port1]);
const { port } = receiveMessageOnPort(port2).message;
port.onmessage = (event) => {
  console.log(event.constructor.name, event.data);
  port.close();
};
inner.port2.on('close', () => console.log('the far end saw the close'));
