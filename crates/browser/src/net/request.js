// A fetch for the browser's own use, which reports its progress in tasks rather than by promises.

const { SOURCE, queueTask } = require('browser/loop');
const { answerAtOnce } = require('browser/net/local');
const { requestStateFrom } = require('runtime/fetch/request');

/**
 * `client` has `onChunk(bytes)`, `onEnd(response)` and `onFailure(error)`, and may have `onHead(response)`. It sees
 * even an opaque response if it `isPrivileged`. Returns a function that cancels the request.
 */
function send(request, client) {
  let isCancelled = false;
  const later = (steps) => queueTask(SOURCE.networking, () => isCancelled || steps());
  const fail = (error) => later(() => client.onFailure(error));
  const read = async (response) => {
    later(() => client.onHead?.(response));
    const inflow = response.body?.source;
    for (let bytes = await inflow?.next(); bytes && !isCancelled; bytes = await inflow.next()) {
      const chunk = bytes;
      later(() => client.onChunk(chunk));
    }
    later(() => client.onEnd(response));
  };
  const { PageFetch } = require('runtime/fetch/fetch');
  const notes = { wantsState: true, isPrivileged: client.isPrivileged };
  const fetch = new PageFetch(Object.assign(request, notes), (response) => read(response).catch(fail), fail);
  return () => {
    isCancelled = true;
    fetch.exchange?.cancel();
  };
}

module.exports = {
  createRequest: requestStateFrom,
  requestAtOnce: (href) => answerAtOnce(requestStateFrom(href)),
  send,
};
