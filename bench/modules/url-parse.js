// Parses URLs and query strings, and joins paths.
const path = require('node:path');
const { scaled } = require('../support');
let length = 0;
for (let i = scaled(200000); i > 0; i--) {
  const url = new URL(`/a/../items/${i}?page=${i % 9}&q=caf%C3%A9#top`, 'https://localhost:8080');
  length += url.searchParams.get('q').length + path.join('/srv', url.pathname, '..', 'index.html').length;
}
console.log(length);
