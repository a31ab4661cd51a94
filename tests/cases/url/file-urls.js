const { fileURLToPath, pathToFileURL } = require('node:url');
const attempt = require('../fixtures/attempt');

for (const path of ['/a b/é', '/a/../%41#?\\\n/', '/[~|^]'])
  console.log(pathToFileURL(path).href, JSON.stringify(fileURLToPath(pathToFileURL(path))));
for (const path of ['C:\\a b', '\\\\host\\share\\a']) {
  const url = pathToFileURL(path, { windows: true });
  console.log(url.href, fileURLToPath(url, { windows: true }));
}
for (const url of ['http://a/', 'file://host/a', 'file:///a%2Fb', 1]) console.log(attempt(() => fileURLToPath(url)));
