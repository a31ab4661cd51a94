// In code given with -e, `crypto` is the module, and the code may still declare the name.
const { execFileSync } = require('node:child_process');

for (const source of ['typeof crypto.createHash', 'typeof crypto.subtle', 'const crypto = 1; crypto']) {
  console.log(execFileSync(process.execPath, ['-p', source], { encoding: 'utf8' }).trim());
}

// Anywhere else it is the Web's global.
const run = (args, input) => require('node:child_process').execFileSync(process.execPath, args, { input });
console.log(`unnamed: ${run(['-p', 'typeof globalThis["cry" + "pto"].createHash'])}`.trim());
console.log(`standard input: ${run([], 'console.log(typeof crypto.createHash)')}`.trim());
