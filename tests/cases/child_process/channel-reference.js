// A child's own `ref` or `unref` of its channel outlasts later changes to its listeners.
const { fork } = require('node:child_process');
const { once } = require('node:events');

const listener = () => {};
const children = {
  unref() {
    process.channel.unref();
    process.on('message', listener);
  },
  ref() {
    process.channel.ref();
    process.on('message', listener).off('message', listener);
    setTimeout(() => process.exit(3), 1).unref();
  },
};

async function main() {
  for (const name of Object.keys(children)) console.log(name, await once(fork(__filename, [name]), 'exit'));
}
(children[process.argv[2]] ?? main)();
