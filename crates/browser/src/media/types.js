// `canPlayType`: Chromium's answers for the containers that gyre reads.

const OGG = 'opus|vorbis|flac';
const WEBM_SOUND = 'opus|vorbis';
const NEW_PICTURES = 'vp09(\\.\\d+){3,8}|av01(\\.\\w+){3,9}';
const MP4_SOUND = 'mp4a\\.(40\\.(0?2|0?5|29)|6[6-9B])|opus|flac|mp3';
const H264 = 'avc[13]\\.[\\da-fA-F]{6}';

/** By type, the codecs that it may hold. */
const CODECS = {
  __proto__: null,
  'audio/wav': '1',
  'audio/x-wav': '1',
  'audio/mpeg': 'mp3',
  'audio/mp3': 'mp3',
  'audio/x-mp3': 'mp3',
  'audio/flac': 'flac',
  'audio/ogg': OGG,
  'video/ogg': OGG,
  'application/ogg': OGG,
  'audio/webm': WEBM_SOUND,
  'video/webm': `${WEBM_SOUND}|vp[89](\\.0)?|${NEW_PICTURES}`,
  'video/x-matroska': `${WEBM_SOUND}|${MP4_SOUND}|vp[89]|${NEW_PICTURES}|${H264}`,
  'audio/mp4': MP4_SOUND,
  'audio/x-m4a': MP4_SOUND,
  'video/mp4': `${MP4_SOUND}|${NEW_PICTURES}|${H264}`,
  'video/x-m4v': `${MP4_SOUND}|${H264}`,
};
const HAS_ONE_CODEC = /mpeg|mp3|flac/;
/** These leave out the profile. */
const VAGUE_IN_MP4 = /^(avc[13]|mp4a\.40)$/;

function canPlayType(text) {
  const type = text.split(';')[0].trim().toLowerCase();
  if (CODECS[type] === undefined) return '';
  const codecs = /;\s*codecs\s*=\s*"?([^";]*)/i.exec(text)?.[1].match(/[^\s,]+/g);
  if (!codecs) return HAS_ONE_CODEC.test(type) ? 'probably' : 'maybe';
  const known = new RegExp(`^(${CODECS[type]})$`);
  const doubtful = codecs.filter((codec) => !known.test(codec));
  if (doubtful.length === 0) return 'probably';
  return /mp4|m4/.test(type) && doubtful.every((codec) => VAGUE_IN_MP4.test(codec)) ? 'maybe' : '';
}

module.exports = { canPlayType };
