// CryptoKey: https://w3c.github.io/webcrypto/#cryptokey-interface

const { createSlot, defineInterface, refuseConstruction } = require('runtime/interface');
const { recipe } = require('runtime/messaging/clone');
const { registerBrand } = require('runtime/types/brands');

/** `{ type, algorithm, extractable, usages, material }`. The material is a secret's bytes, or a native key. */
const keyStates = createSlot('CryptoKey');

const copyOf = (value) =>
  value instanceof Uint8Array ? value.slice() : typeof value === 'object' ? { ...value } : value;

class CryptoKey {
  constructor() {
    refuseConstruction();
  }

  get type() {
    return keyStates.of(this).type;
  }

  get extractable() {
    return keyStates.of(this).extractable;
  }

  // A program gets copies of these two, so that changing them grants it nothing.
  get algorithm() {
    const state = keyStates.of(this);
    state.shownAlgorithm ??= Object.fromEntries(
      Object.entries(state.algorithm).map(([name, value]) => [name, copyOf(value)]),
    );
    return state.shownAlgorithm;
  }

  get usages() {
    const state = keyStates.of(this);
    state.shownUsages ??= [...state.usages];
    return state.shownUsages;
  }

  [recipe]() {
    const { type, algorithm, extractable, usages, material } = keyStates.of(this);
    const packed = { type, algorithm, extractable, usages, material: packMaterial(type, material) };
    return ['runtime/crypto/subtle/key', 'fromClone', packed];
  }
}
defineInterface(CryptoKey, ({ type, extractable, algorithm, usages }) => ({ type, extractable, algorithm, usages }));
registerBrand('CryptoKey', (value) => keyStates.peek(value) !== undefined);

const STRUCTURES = { public: 'spki', private: 'pkcs8' };

/** A key's material in a form that can be cloned, and back. */
const packMaterial = (type, material) =>
  type === 'secret' ? material : native('keys').toDer(STRUCTURES[type], material);
const unpackMaterial = (type, packed) =>
  type === 'secret' ? packed : native('keys').fromDer(STRUCTURES[type], new Uint8Array(packed));

const createKey = (state) => keyStates.fill(native('messaging').hostObject(CryptoKey.prototype), state);
const fromClone = (state) => createKey({ ...state, material: unpackMaterial(state.type, state.material) });

module.exports = { CryptoKey, createKey, fromClone, keyStates, packMaterial, unpackMaterial };
