const { MIMEType } = require('node:util');
const attempt = require('./fixtures/attempt');

const inputs = [' Text/HTML ; A="x\\"y"z; b=; c=d e ;a=2;e="";f;g="open', 'a/b;;x=1', '', 'a', 'a/', 'a b/c', 'a/b c'];
for (const input of inputs) attempt(() => `${new MIMEType(input)}`);
console.log(MIMEType.parse('nope'), MIMEType.parse('a/b').essence);

const type = new MIMEType('text/plain;charset=utf-8');
type.subtype = 'CSV';
type.params.set('header', 'a b');
console.log(JSON.stringify(type), [...type.params], type.params.get('missing'));
attempt(() => type.params.set('a b', 'c'));
attempt(() => type.params.set('a', '\0'));
