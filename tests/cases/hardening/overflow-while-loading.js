// A built-in whose first load runs out of stack works the next time, even once the loader has been optimised.
// The answer is the right one: Node aborts.
const uses = {
  Headers: () => new Headers({ a: 'b' }).get('a'),
  Response: () => new Response('a').status,
  structuredClone: () => structuredClone(1),
  readline: () => typeof require('node:readline').createInterface,
};

for (const [name, use] of Object.entries(uses)) {
  (function descend() {
    try {
      descend();
    } catch {
      use();
    }
  })();
  console.log(name, use());
}
