// readline.emitKeypressEvents: makes an input stream emit 'keypress' for as long as someone listens for it.

const { ESCAPE, describeKey, isUnfinished } = require('node/readline/keys');
const { StringDecoder } = require('node/string_decoder');
const { clearTimeout, setTimeout } = require('node/timers');

const equipped = new WeakSet();

/** `owner` is the Interface, if there is one. It is told whether each key was typed or is part of a paste. */
exports.emitKeypressEvents = (stream, owner = {}) => {
  if (equipped.has(stream)) return;
  equipped.add(stream);
  const { escapeCodeTimeout = 500 } = owner;
  const decoder = new StringDecoder('utf8');
  let unfinished = '';
  let escapeTimer;

  function emitKey() {
    const sequence = unfinished;
    unfinished = '';
    stream.emit('keypress', sequence[0] === ESCAPE ? undefined : sequence, describeKey(sequence));
  }

  function onData(chunk) {
    if (stream.listenerCount('keypress') === 0) {
      stream.removeListener('data', onData);
      stream.on('newListener', onNewListener);
      return;
    }
    const characters = Array.from(decoder.write(chunk));
    if (characters.length > 0) clearTimeout(escapeTimer);
    characters.forEach((character, index) => {
      owner.isCompletionEnabled = index === characters.length - 1;
      unfinished += character;
      if (!isUnfinished(unfinished)) emitKey();
    });
    // Only a pause tells the Escape key from the start of a sequence.
    if (characters.length > 0 && unfinished.endsWith(ESCAPE)) escapeTimer = setTimeout(emitKey, escapeCodeTimeout);
  }

  function onNewListener(type) {
    if (type !== 'keypress') return;
    stream.on('data', onData);
    stream.removeListener('newListener', onNewListener);
  }

  if (stream.listenerCount('keypress') > 0) stream.on('data', onData);
  else stream.on('newListener', onNewListener);
};
