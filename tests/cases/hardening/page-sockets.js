// A page that reaches the socket natives cannot use them on the machine's files, descriptors or ports.
// The answer is the right one; a browser has no such natives.
const { run } = require('./fixtures/child.js');

const page = `const socket = internalBinding('socket');
  const attempts = {
    bindPath: ['stray.sock'], connectPath: ['stray.sock'], openDescriptor: [1], bindAddress: ['127.0.0.1', 0, false, false],
  };
  for (const [name, args] of Object.entries(attempts)) {
    const stream = socket.createStream(() => {});
    console.log(name, internalBinding('errors').errnoName(socket[name](stream, ...args)));
    socket.close(stream);
  }`;
console.log(run(['--expose-internals', '--browser', 'page.js'], { files: { 'page.js': page } }).stdout.trim());
