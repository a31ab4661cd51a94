// DOM events, for programs and for the built-ins that are event targets.

const { CustomEvent, Event } = require('runtime/event/event');
const { EventTarget, defineEventHandler, fireEvent, listenersOf } = require('runtime/event/target');

module.exports = { CustomEvent, Event, EventTarget, defineEventHandler, fireEvent, listenersOf };
