// An agent resumes TLS sessions unless it is told to keep none.
const https = require('node:https');
const { once } = require('node:events');
const { listen, readText } = require('../http/fixtures/exchange');
const { cert, identity } = require('../tls/fixtures');

const server = https.createServer(identity, (req, res) => res.end(`${req.socket.isSessionReused()}`));

listen(server).then(async (target) => {
  for (const maxCachedSessions of [undefined, 0]) {
    const agent = new https.Agent({ maxCachedSessions, ca: cert('root') });
    const isResumed = async () => readText((await once(https.get({ ...target, agent }), 'response'))[0]);
    console.log(agent.maxCachedSessions, await isResumed(), await isResumed());
  }
  server.close();
});
