// fetch and its classes (https://fetch.spec.whatwg.org/), with the departures and the errors of Node 26.

require('runtime/interface').exportLazily(exports, {
  'runtime/fetch/fetch': ['fetch'],
  'runtime/fetch/form_data': ['FormData'],
  'runtime/fetch/headers': ['Headers'],
  'runtime/fetch/request': ['Request'],
  'runtime/fetch/response': ['Response'],
});
