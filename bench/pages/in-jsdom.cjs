// Runs a page in jsdom, for comparison: node in-jsdom.cjs PAGE.html
const { JSDOM } = require('jsdom');

new JSDOM(require('node:fs').readFileSync(process.argv[2]), { runScripts: 'dangerously' });
