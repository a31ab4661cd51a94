require('./suite')(require('node:test').it);
