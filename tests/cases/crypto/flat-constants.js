const constants = require('node:constants');

console.log(constants.RSA_PKCS1_OAEP_PADDING, constants.SSL_OP_NO_TLSv1, constants.O_RDWR, constants.SIGTERM);
console.log(Object.values(constants).filter((value) => typeof value === 'object'));
