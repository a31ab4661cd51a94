// Imports the built-in modules that most programs use.
const names = ['fs', 'fs/promises', 'path', 'os', 'url', 'util', 'events', 'stream', 'crypto', 'http', 'child_process'];
Promise.all(names.map((name) => import(`node:${name}`))).then((modules) => console.log(modules.length));
