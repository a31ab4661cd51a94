const { SocketAddress } = require('node:net');

const copy = structuredClone(new SocketAddress({ address: '::1', family: 'ipv6', port: 8080, flowlabel: 7 }));
console.log(copy instanceof SocketAddress, copy.toJSON());
