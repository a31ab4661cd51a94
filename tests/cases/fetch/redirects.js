// fetch follows redirects, changing the method and dropping credentials where the standard says to.
const { readText, show, withServer } = require('./fixtures/outcome');

let hops = 0;
async function handle(req, res) {
  const body = await readText(req);
  const { pathname, searchParams } = new URL(req.url, 'http://a');
  if (pathname === '/end')
    res.end(
      JSON.stringify([req.method, body, req.headers['content-type'], req.headers.authorization, req.headers.cookie]),
    );
  else if (pathname === '/loop') res.writeHead(302, { location: `/loop?${hops++}` }).end();
  else if (pathname === '/nowhere') res.writeHead(302).end('stay');
  else res.writeHead(pathname.slice(1), { location: searchParams.get('to') ?? 'end' }).end('moved');
}

withServer(handle, (other) =>
  withServer(handle, async (origin) => {
    const go = async (path, init) => {
      const response = await fetch(origin + path, init);
      return [response.status, response.redirected, response.type, response.url, await response.text()];
    };
    const headers = { authorization: 'secret', cookie: 'c' };
    for (const status of [301, 302, 303, 307, 308])
      await show(status, () => go(`/${status}`, { method: 'POST', body: 'b', headers }));
    await show('302 keeps PUT', () => go('/302', { method: 'PUT', body: new Blob(['b']) }));
    await show('another origin', () => go(`/302?to=${other}/end`, { headers }));
    await show('manual', () => go('/302', { redirect: 'manual' }));
    await show('error', () => go('/302', { redirect: 'error' }));
    await show('no location', () => go('/nowhere'));
    await show('loop', () => go('/loop'));
    console.log('hops', hops);
    await show('to data', () => go('/302?to=data:,a'));
    await show('to a bad URL', () => go('/302?to=http://['));
    await show('a stream cannot be sent twice', () =>
      go('/307', { method: 'POST', body: new Blob(['a']).stream(), duplex: 'half' }),
    );
  }),
);
