// Bad arguments are refused at once.
const net = require('node:net');
const { attempt } = require('./fixtures');

attempt(() => net.connect());
attempt(() => net.connect({ port: 65536 }));
attempt(() => net.connect({ port: true }));
attempt(() => net.connect({ port: 1, localAddress: 'x' }));
attempt(() => net.connect({ port: 1, host: 'a\0b' }));
attempt(() => new net.Socket({ objectMode: true }));
attempt(() => new net.Socket({ fd: 999 }));
attempt(() => new net.Socket().setTimeout(-1));
attempt(() => net.createServer(1));
attempt(() => net.createServer({ blockList: 1 }));
attempt(() => net.createServer().listen({}));
attempt(() => net.createServer().listen({ port: true }));
attempt(() => net.createServer().listen(-1));
