// Recognises instances of built-in classes that are written in JS, without loading them: until a class's module
// has loaded and registered its check, no instance can exist.

const checks = new Map();

function registerBrand(name, isInstance) {
  checks.set(name, isInstance);
}

function hasBrand(value, name) {
  return typeof value === 'object' && value !== null && checks.has(name) && checks.get(name)(value);
}

module.exports = { hasBrand, registerBrand };
