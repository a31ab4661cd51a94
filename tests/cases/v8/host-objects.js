const { createSecretKey } = require('node:crypto');
const v8 = require('node:v8');

function attempt(write) {
  try {
    console.log(write());
  } catch (error) {
    console.log(error.name, error.message.split(/ [[{]/)[0]);
  }
}

class Naming extends v8.Serializer {
  _writeHostObject(object) {
    console.log('asked for', object[Symbol.toStringTag]);
  }
}

async function main() {
  const { port1 } = new MessageChannel();
  const webKey = await crypto.subtle.generateKey({ name: 'HMAC', hash: 'SHA-256' }, false, ['sign']);
  for (const object of [createSecretKey('secret'), port1, webKey]) {
    attempt(() => v8.serialize({ object }));
    attempt(() => new v8.Serializer().writeValue(object));
    attempt(() => new Naming().writeValue([object]));
  }
  attempt(() => v8.deserialize(v8.serialize({ [Symbol.toStringTag]: 'MessagePort', plain: true })));
  port1.close();
}
main();
