// A port that its own listener closes still delivers what was waiting, and sends nothing more.
const { port1, port2 } = new MessageChannel();

port1.on('close', () => console.log('closed'));
port1.on('message', (value) => {
  console.log('got', value);
  port1.close();
  port1.postMessage('too late');
  process.nextTick(console.log, 'tick');
});
port2.on('message', (value) => console.log('the peer got', value));
for (const value of [1, 2, 3]) port2.postMessage(value);
