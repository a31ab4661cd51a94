// HTTPS verifies the server, keeps sockets apart by trust, and reports a client that does not speak TLS.
const http = require('node:http');
const https = require('node:https');
const { once } = require('node:events');
const { listen, readText } = require('../http/fixtures/exchange');
const { cert, identity } = require('../tls/fixtures');

const server = https.createServer(identity, async (req, res) => {
  res.end(`${req.socket.encrypted} ${req.socket.servername} ${(await readText(req)).length}`);
});

listen(server).then(async (target) => {
  async function show(name, options, body) {
    const request = https.request({ ...target, method: 'POST', ...options }).end(body);
    const describe = async ([res]) => `${await readText(res)}, reused ${request.reusedSocket}`;
    const closed = new Promise((resolve) => request.on('close', resolve));
    console.log(`${name}: ${await once(request, 'response').then(describe, (error) => error.code ?? error.message)}`);
    await closed;
  }
  const ca = cert('root');
  await show('trusted', { ca });
  await show('again', { ca }, Buffer.alloc(300000));
  await show('no trust', {});
  await show('by Host', { ca, headers: { host: 'a.example.test:1' } });
  await show('wrong Host', { ca, headers: { host: 'other.test' } });
  await show('own check', { ca, checkServerIdentity: () => new Error('refused by own check') });
  await show('unchecked', { rejectUnauthorized: false });
  console.log(
    await fetch(`https://127.0.0.1:${target.port}/`).catch((error) => `${error.message} ${error.cause.code}`),
  );

  server.on('clientError', (error, socket) => {
    if (error.code === 'ERR_SSL_HTTP_REQUEST') console.log('clientError', error.code);
    socket.destroy();
  });
  await once(http.get(target), 'error');
  console.log(
    https.globalAgent.defaultPort,
    https.globalAgent.getName({ host: 'h', port: 1, ca: 'c', servername: 's' }),
  );
  server.close();
});
