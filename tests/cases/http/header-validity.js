const { isValidHeaderName, isValidHeaderValue } = require('node:http');

console.log(['X-One', '', 'a b', 'é', 1, undefined].map((name) => isValidHeaderName(name)));
const values = ['text', '', 'a\r\nb', '\x01', '\0', 'Ā', 1, null, undefined, Symbol.iterator];
for (const options of [undefined, { httpValidation: 'relaxed' }, { httpValidation: 'other' }, null]) {
  try {
    console.log(values.map((value) => isValidHeaderValue(value, options)).join());
  } catch (error) {
    console.log(error.message);
  }
}
