// net.SocketAddress

const { codedError, invalidArgValue } = require('runtime/errors');
const { HostObject, recipe } = require('runtime/messaging/clone');
const { ipVersion } = require('runtime/socket/address');
const { validateObject, validateString, validateUint32 } = require('runtime/validate');
const { portOf } = require('node/net/arguments');

const { canonicalAddress } = native('socket');

/** How `inspect` shows an object that keeps its fields private. */
function showFields(name, fields, depth, options) {
  const inner = { ...options, depth: options.depth == null ? null : options.depth - 1 };
  return depth < 0 ? `[${name}]` : `${name} ${require('runtime/inspect').inspect(fields, inner)}`;
}

class SocketAddress extends HostObject {
  #fields;

  constructor(options = {}) {
    super();
    validateObject(options, 'options');
    const { family: givenFamily = 'ipv4', port = 0, flowlabel = 0 } = options;
    const family = typeof givenFamily === 'string' ? givenFamily.toLowerCase() : givenFamily;
    if (family !== 'ipv4' && family !== 'ipv6') throw invalidArgValue('options.family', givenFamily);
    const { address = family === 'ipv4' ? '127.0.0.1' : '::' } = options;
    validateString(address, 'options.address');
    const portNumber = portOf(port, 'options.port');
    validateUint32(flowlabel, 'options.flowlabel');
    if (`ipv${ipVersion(address)}` !== family) throw codedError(Error, 'ERR_INVALID_ADDRESS', 'Invalid socket address');
    const label = family === 'ipv6' ? flowlabel & 0xfffff : 0;
    this.#fields = { address: canonicalAddress(address), port: portNumber, family, flowlabel: label };
  }

  static isSocketAddress(value) {
    return Object(value) === value && #fields in value;
  }

  /** Reads `host:port` as the authority of an HTTP URL would be read. */
  static parse(input) {
    validateString(input, 'input');
    const url = require('runtime/url').URL.parse(`http://${input}`);
    const address = url?.hostname.replace(/^\[|\]$/g, '') ?? '';
    const version = ipVersion(address);
    return version === 0 ? undefined : new SocketAddress({ address, port: url.port | 0, family: `ipv${version}` });
  }

  get address() {
    return this.#fields.address;
  }

  get port() {
    return this.#fields.port;
  }

  get family() {
    return this.#fields.family;
  }

  get flowlabel() {
    return this.#fields.flowlabel;
  }

  toJSON() {
    return { ...this.#fields };
  }

  [recipe]() {
    return ['node/net/address', 'fromClone', this.#fields];
  }

  [Symbol.for('nodejs.util.inspect.custom')](depth, options) {
    return showFields('SocketAddress', this.#fields, depth, options);
  }
}

module.exports = { fromClone: (fields) => new SocketAddress(fields), showFields, SocketAddress };
