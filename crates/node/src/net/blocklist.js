// net.BlockList. Every address is a 128-bit number, IPv4 ones in their mapped form (::ffff:a.b.c.d), so every rule
// is an interval and matches an IPv4 address in either spelling.

const { invalidArgType, invalidArgValue, notImplemented } = require('runtime/errors');
const { HostObject, recipe } = require('runtime/messaging/clone');
const { ipVersion } = require('runtime/socket/address');
const { validateArray, validateInt32, validateString } = require('runtime/validate');
const { showFields, SocketAddress } = require('node/net/address');

const { addressAsHex } = native('socket');

const RULE = /^(Address|Range|Subnet): (IPv[46]) ([\da-f:.]+)(?:[-/]([\da-f:.]+))?$/i;

const numberOf = (address) => BigInt(`0x${addressAsHex(address)}`);
const labelOf = ({ family }) => family.replace('ip', 'IP');

function toSocketAddress(value, family, name) {
  if (SocketAddress.isSocketAddress(value)) return value;
  validateString(value, name);
  validateString(family, 'family');
  return new SocketAddress({ address: value, family });
}

function addressRule(value, family) {
  const host = toSocketAddress(value, family, 'address');
  return { number: numberOf(host.address), text: `Address: ${labelOf(host)} ${host.address}` };
}

function rangeRule(start, end, family) {
  const [from, to] = [toSocketAddress(start, family, 'start'), toSocketAddress(end, family, 'end')];
  const [first, last] = [numberOf(from.address), numberOf(to.address)];
  if (first > last) throw invalidArgValue('start', from, 'must come before end');
  return { first, last, text: `Range: ${labelOf(from)} ${from.address}-${to.address}` };
}

function subnetRule(network, prefix, family) {
  const base = toSocketAddress(network, family, 'network');
  const width = base.family === 'ipv4' ? 32 : 128;
  validateInt32(prefix, 'prefix', 0, width);
  const hostBits = (1n << BigInt(width - prefix)) - 1n;
  const first = numberOf(base.address) & ~hostBits;
  return { first, last: first | hostBits, text: `Subnet: ${labelOf(base)} ${base.address}/${prefix}` };
}

function cidrRule(cidr) {
  validateString(cidr, 'cidr');
  const slash = cidr.lastIndexOf('/');
  if (slash === -1) throw invalidArgValue('cidr', cidr, 'must contain a prefix length (e.g. "10.0.0.0/8")');
  const prefix = /^\d+$/.test(cidr.slice(slash + 1)) ? Number(cidr.slice(slash + 1)) : Number.NaN;
  return subnetRule(cidr.slice(0, slash), prefix, cidr.includes(':') ? 'ipv6' : 'ipv4');
}

const without = (rules, { first, last }) => rules.filter((rule) => rule.first !== first || rule.last !== last);

class BlockList extends HostObject {
  static PRIVATE_RANGES = Object.freeze([
    '10.0.0.0/8',
    '172.16.0.0/12',
    '192.168.0.0/16',
    '127.0.0.0/8',
    '::1/128',
    '169.254.0.0/16',
    'fe80::/10',
    'fc00::/7',
  ]);

  /** The text of each rule, by its address. */
  #addresses = new Map();
  #subnets = [];
  #ranges = [];

  static isBlockList(value) {
    return Object(value) === value && #addresses in value;
  }

  addAddress(address, family = 'ipv4') {
    this.addAddresses([address], family);
  }

  addAddresses(addresses, family = 'ipv4') {
    validateArray(addresses, 'addresses');
    const rules = addresses.map((address) => addressRule(address, family));
    for (const { number, text } of rules) this.#addresses.set(number, text);
  }

  addRange(start, end, family = 'ipv4') {
    this.#ranges.push(rangeRule(start, end, family));
  }

  addSubnet(network, prefix, family = 'ipv4') {
    this.#subnets.push(subnetRule(network, prefix, family));
  }

  addCIDR(cidr) {
    this.#subnets.push(cidrRule(cidr));
  }

  addCIDRs(cidrs) {
    validateArray(cidrs, 'cidrs');
    this.#subnets = this.#subnets.concat(cidrs.map(cidrRule));
  }

  removeAddress(address, family = 'ipv4') {
    this.#addresses.delete(addressRule(address, family).number);
  }

  removeRange(start, end, family = 'ipv4') {
    this.#ranges = without(this.#ranges, rangeRule(start, end, family));
  }

  removeSubnet(network, prefix, family = 'ipv4') {
    this.#subnets = without(this.#subnets, subnetRule(network, prefix, family));
  }

  removeCIDR(cidr) {
    this.#subnets = without(this.#subnets, cidrRule(cidr));
  }

  clear() {
    this.#addresses.clear();
    this.#subnets = [];
    this.#ranges = [];
  }

  check(address, family = 'ipv4') {
    if (SocketAddress.isSocketAddress(address)) return this.check(address.address, address.family);
    validateString(address, 'address');
    validateString(family, 'family');
    if (`ipv${ipVersion(address)}` !== family.toLowerCase()) return false;
    const number = numberOf(address);
    const covers = ({ first, last }) => first <= number && number <= last;
    return this.#addresses.has(number) || this.#subnets.some(covers) || this.#ranges.some(covers);
  }

  get rules() {
    const intervals = [...this.#ranges, ...this.#subnets].map(({ text }) => text);
    return [...intervals, ...this.#addresses.values()].reverse();
  }

  get size() {
    return this.#addresses.size + this.#subnets.length + this.#ranges.length;
  }

  toJSON() {
    return this.rules;
  }

  /** Adds the rules of another list. Lines that are no rule are passed over. */
  fromJSON(data) {
    const lines = typeof data === 'string' ? JSON.parse(data) : data;
    if (!Array.isArray(lines) || lines.some((line) => typeof line !== 'string')) {
      throw invalidArgType('data', ['string', 'string[]'], lines);
    }
    for (const line of lines) {
      const [, kind, family, address, limit] = RULE.exec(line) ?? [];
      if (kind === 'Address') this.addAddress(address, family);
      if (kind === 'Range' && limit) this.addRange(address, limit, family);
      if (kind === 'Subnet' && limit) this.addSubnet(address, Number(limit), family);
    }
  }

  /** In Node a clone shares its rules with the original, so a copy would miss those added later. */
  [recipe]() {
    throw notImplemented('Cloning a BlockList');
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    return showFields('BlockList', { rules: this.rules }, depth, options);
  }
}

module.exports = { BlockList };
