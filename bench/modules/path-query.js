// Joins and resolves paths, and parses and writes query strings.
const path = require('node:path');
const querystring = require('node:querystring');
const { scaled } = require('../support');
let length = 0;
for (let i = scaled(150000); i > 0; i--) {
  const file = path.join('/srv', 'app', `../static/${i % 100}`, './index.html');
  length += path.relative('/srv/app', path.resolve(file)).length + path.extname(file).length;
  length += querystring.stringify(querystring.parse(`page=${i}&q=a%20b&tag=x&tag=y`)).length;
}
console.log(length);
