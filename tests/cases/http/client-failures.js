// The events of a request that is refused, hung up on, destroyed, aborted or timed out.
const http = require('node:http');
const { once } = require('node:events');
const { listen } = require('./fixtures/exchange');

function trace(name, request) {
  const seen = [];
  for (const event of ['socket', 'finish', 'response', 'timeout', 'abort', 'error']) {
    request.on(event, (value) => seen.push(event === 'error' ? `${value.code ?? value.message}` : event));
  }
  return new Promise((resolve) => request.on('close', resolve)).then(() => console.log(`${name}: ${seen.join(' ')}`));
}

const server = http.createServer((req) => req.url === '/hang-up' && req.socket.end());

listen(server).then(async (address) => {
  const get = (options) => http.get({ ...address, agent: false, ...options });
  await trace('hung up on', get({ path: '/hang-up' }));
  await trace('destroyed at once', get().destroy());
  await trace('destroyed with a reason', get().destroy(new Error('reason')));
  const aborted = get();
  aborted.abort();
  await trace('aborted', aborted);
  await trace('signal already aborted', get({ signal: AbortSignal.abort() }));
  const controller = new AbortController();
  await trace(
    'signal',
    get({ signal: controller.signal }).on('finish', () => controller.abort()),
  );
  const slow = get({ timeout: 100 }).on('timeout', () => slow.destroy());
  await trace('timed out', slow);
  const agent = new http.Agent();
  agent.createConnection = (_, callback) => callback(new Error('no socket'));
  await trace('agent fails', get({ agent }));
  server.closeAllConnections();
  await once(server.close(), 'close');
  await trace('refused', get());
});
