const dgram = require('node:dgram');
const fs = require('node:fs');
const os = require('node:os');

const NO_SUCH_PROCESS = 2 ** 30;
const unbound = dgram.createSocket('udp4');
process.chdir(__dirname);

for (const fail of [() => os.getPriority(NO_SUCH_PROCESS), () => fs.rmSync('.'), () => unbound.getRecvBufferSize()]) {
  try {
    fail();
  } catch (error) {
    console.log(error.stack.split('\n')[0]);
    console.log(error.name, Object.keys(error), error.info);
  }
}
unbound.close();
