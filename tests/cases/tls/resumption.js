// A client resumes only from a session that it is given.
const { once } = require('node:events');
const tls = require('node:tls');
const { identity, listen } = require('./fixtures');

async function visit(options) {
  const socket = tls.connect(options).resume();
  const sessions = [];
  socket.on('session', (session) => sessions.push(session));
  await once(socket, 'secureConnect');
  console.log(socket.getProtocol(), 'reused', socket.isSessionReused(), 'authorized', socket.authorized);
  await once(socket, 'close');
  return sessions[0];
}

(async () => {
  const { server, target } = await listen(identity, (socket) => socket.end('x'));
  for (const maxVersion of ['TLSv1.3', 'TLSv1.2']) {
    const session = await visit({ ...target, maxVersion });
    await visit({ ...target, maxVersion, session });
    await visit({ ...target, maxVersion });
  }
  server.close();
})();
