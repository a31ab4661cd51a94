// A body's type is the last valid value of Content-Type, which a proxy or a framework may have repeated.
const FORM = 'application/x-www-form-urlencoded';
const responseOf = (types) => new Response('a=1', { headers: types.map((type) => ['content-type', type]) });

(async () => {
  for (const types of [
    ['text/html', 'text/plain'],
    ['text/html', '*/*'],
    ['text/html;a="x,y"', 'invalid'],
    ['text/plain;charset=gbk', 'text/plain'],
    ['text/plain;charset=gbk', 'text/html', 'text/plain'],
  ]) {
    console.log(types, (await responseOf(types).blob()).type);
  }
  console.log((await responseOf([FORM, FORM]).formData()).get('a'));
})();
