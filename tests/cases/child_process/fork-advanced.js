// Advanced serialization carries what JSON cannot.
const { fork } = require('node:child_process');

const child = fork(`${__dirname}/fixtures/echo.js`, { serialization: 'advanced' });
const cycle = { map: new Map([[1n, new Date(0)]]), bytes: Buffer.from('hi') };
cycle.self = cycle;
child.send(cycle);
child.send(new Uint8Array(300_000));
child.on('message', (message) => {
  console.log(message.length ?? message);
  if (message.length) child.disconnect();
});
