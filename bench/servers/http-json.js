// Reads and parses a file for every HTTP request, answers with JSON and prints its port.
'use strict';
const fs = require('node:fs');
const file = require('node:path').join(__dirname, 'http-json.data.json');
const server = require('node:http').createServer((req, res) => {
  fs.readFile(file, 'utf8', (err, text) => {
    res.statusCode = err ? 500 : 200;
    res.setHeader('Content-Type', 'application/json');
    res.end(
      JSON.stringify(
        err ? { error: err.code } : { url: req.url, users: JSON.parse(text).filter((user) => user.active) },
      ),
    );
  });
});
server.listen(0, '127.0.0.1', () => console.log(String(server.address().port)));
