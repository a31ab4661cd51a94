// `require` and `import()` publish on their tracing channels while those have subscribers.
const { tracingChannel } = require('node:diagnostics_channel');

const log = (event) => (context) => console.log(event, context.id ?? context.url, 'result' in context);
const subscribers = Object.fromEntries(['start', 'end', 'asyncEnd', 'error'].map((event) => [event, log(event)]));
tracingChannel('module.require').subscribe(subscribers);
require('node:path');
tracingChannel('module.require').unsubscribe(subscribers);
require('node:os');
tracingChannel('module.import').subscribe(subscribers);
import('node:url').then(() => import('./absent.mjs')).catch((error) => console.log(error.code));
