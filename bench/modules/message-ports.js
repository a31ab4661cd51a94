// Sends small objects and buffers through a channel on one thread, singly and in bursts.
const { scaled } = require('../support');
const { MessageChannel } = require('node:worker_threads');
const { port1, port2 } = new MessageChannel();
let left = scaled(150000);
let sum = 0;
port2.on('message', (job) => port2.postMessage(job.id + job.bytes.length));
port1.on('message', (answer) => {
  sum += answer;
  if (left > 0) send();
  else if (--left === -10) port1.close();
});
port1.on('close', () => console.log(sum));
const send = () => port1.postMessage({ id: left--, name: 'job', bytes: new Uint8Array(16) });
for (let i = 0; i < 10; i++) send();
