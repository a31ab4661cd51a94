// isIP, SocketAddress and BlockList.
const net = require('node:net');
const { attempt } = require('./fixtures');

const texts = [
  '1.2.3.4',
  '01.2.3.4',
  '1.2.3',
  '256.1.1.1',
  '::',
  '::ffff:1.2.3.4',
  'fe80::1%eth0',
  '1::2::3',
  '::1%',
  4,
];
console.log(texts.map(net.isIP).join(''));
console.log(new net.SocketAddress({ family: 'IPv6', address: '0:0::1', flowlabel: 3 }));
console.log(['[::1]:81', '0x7f.1', 'name:1'].map((text) => net.SocketAddress.parse(text)?.toJSON()));

const list = new net.BlockList();
list.addAddress('1.1.1.1');
list.addRange('10.0.0.5', '10.0.0.9');
list.addSubnet('2001:db8::', 32, 'ipv6');
console.log(list, list.size);
const copy = new net.BlockList();
copy.fromJSON(JSON.stringify(list));
for (const address of ['1.1.1.1', '::ffff:1.1.1.1', '10.0.0.9', '10.0.0.10', '2001:db8:1::', '2001:db9::', 'x']) {
  console.log(address, copy.check(address, address.includes(':') ? 'ipv6' : 'ipv4'));
}
attempt(() => list.addRange('1.0.0.9', '1.0.0.1'));
attempt(() => list.addSubnet('1.1.1.1', 33));
attempt(() => list.addAddress('x'));
