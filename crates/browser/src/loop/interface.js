// `runtime/interface` for a thread with several realms: an object of one realm passes the checks of the others.

const original = require('runtime/interface');

const slots = new Map();

function createSlot(name) {
  if (!slots.has(name)) slots.set(name, original.createSlot(name));
  return slots.get(name);
}

module.exports = { ...original, createSlot };
