const { findSourceMap, getSourceMapsSupport, setSourceMapsSupport } = require('node:module');

console.log(getSourceMapsSupport());
setSourceMapsSupport(true);
for (const name of ['beside', 'inline', 'lost']) {
  const file = require.resolve(`./fixtures/${name}`);
  const [, frame] = require(file).fail().stack.split('\n');
  const map = findSourceMap(file);
  console.log(
    frame.slice(frame.indexOf('fixtures')),
    map?.payload.sources[0].split('/').slice(-3),
    map?.lineLengths[0],
  );
}
console.log(process.sourceMapsEnabled, findSourceMap('node:fs'));
