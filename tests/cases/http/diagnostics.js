// An exchange is published on the diagnostics channels in Node's order.
const { subscribe } = require('node:diagnostics_channel');
const http = require('node:http');
const { call, listen } = require('./fixtures/exchange');

const names = `client.request.created client.request.start client.response.finish
  server.response.created server.request.start server.response.finish`;
for (const name of names.split(/\s+/)) subscribe(`http.${name}`, (message) => console.log(name, Object.keys(message)));

const server = http.createServer((_, res) => res.end());
listen(server).then((target) => call(target).then(() => server.close()));
