// Text, comments, processing instructions and doctypes; and fragments.

const mixins = require('browser/dom/mixins');
const { Node } = require('browser/dom/node');
const realm = require('browser/realm');
const { defineAccessor, domError, mixIn, textOrEmpty } = require('browser/realm/idl');
const { replaceData, splitText } = require('browser/tree/mutation');
const { TYPE, nameOf } = require('browser/tree/names');
const { createNode, recordOf } = require('browser/tree/records');
const { defineInterface } = require('runtime/interface');

/** The body of a constructor of nodes that belong to the realm's document. */
function construct(Class, type, text) {
  return Object.setPrototypeOf(createNode(realm.document, nameOf(type), text).object, Class.prototype);
}

class CharacterData extends Node {
  get data() {
    return recordOf(this).text;
  }

  set data(value) {
    replaceData(recordOf(this), 0, Number.POSITIVE_INFINITY, textOrEmpty(value));
  }

  get length() {
    return recordOf(this).length;
  }

  substringData(offset, count) {
    const [{ text }, start] = [recordOf(this), offset >>> 0];
    if (start > text.length) throw domError('IndexSizeError', `The offset ${start} is beyond the end.`);
    return text.slice(start, start + (count >>> 0));
  }

  appendData(data) {
    replaceData(recordOf(this), recordOf(this).length, 0, `${data}`);
  }

  insertData(offset, data) {
    replaceData(recordOf(this), offset >>> 0, 0, `${data}`);
  }

  deleteData(offset, count) {
    replaceData(recordOf(this), offset >>> 0, count >>> 0, '');
  }

  replaceData(offset, count, data) {
    replaceData(recordOf(this), offset >>> 0, count >>> 0, `${data}`);
  }
}

class Text extends CharacterData {
  constructor(data = '') {
    return construct(new.target, TYPE.text, `${data}`);
  }

  splitText(offset) {
    return splitText(recordOf(this), offset >>> 0).object;
  }

  get wholeText() {
    let [node, text] = [recordOf(this), ''];
    while (node.previous?.type === TYPE.text) node = node.previous;
    for (; node?.type === TYPE.text; node = node.next) text += node.text;
    return text;
  }
}

class Comment extends CharacterData {
  constructor(data = '') {
    return construct(new.target, TYPE.comment, `${data}`);
  }
}

class ProcessingInstruction extends CharacterData {
  get target() {
    return recordOf(this).attribute('name');
  }
}

class DocumentType extends Node {}
for (const field of ['name', 'publicId', 'systemId']) {
  defineAccessor(DocumentType.prototype, field, function () {
    return recordOf(this).attribute(field);
  });
}

class DocumentFragment extends Node {
  constructor() {
    return construct(new.target, TYPE.fragment, undefined);
  }
}

mixIn(mixins.childNode, CharacterData, DocumentType);
mixIn(mixins.sibling, CharacterData);
mixIn(mixins.parentNode, DocumentFragment);
mixIn(mixins.idLookup, DocumentFragment);

module.exports = { CharacterData, Comment, DocumentFragment, DocumentType, ProcessingInstruction, Text };
for (const Class of Object.values(module.exports)) defineInterface(Class);
