// A request that expects 100 Continue is told to go on, or is answered by whoever checks it.
const http = require('node:http');
const { once } = require('node:events');
const { listen, readText } = require('./fixtures/exchange');

const server = http.createServer(async (req, res) => res.end(await readText(req)));

listen(server).then(async (target) => {
  async function send(expect) {
    const request = http.request({
      ...target,
      method: 'POST',
      headers: { expect },
      agent: new http.Agent({ keepAlive: true }),
    });
    request.on('continue', () => request.end('body')).on('information', (info) => console.log(info));
    const [response] = await once(request, 'response');
    console.log(expect, response.statusCode, response.headers.connection, await readText(response));
    request.on('error', () => {}).agent.destroy();
  }
  await send('100-continue');
  await send('other');
  server.on('checkContinue', (_, res) => res.writeHead(413).end('too big'));
  server.on('checkExpectation', (_, res) => res.end('met'));
  await send('100-Continue');
  await send('other');
  server.close();
});
