// The events that have `on...` attributes.

/** On elements, documents and windows. */
exports.GLOBAL = `abort animationcancel animationend animationiteration animationstart auxclick beforeinput beforetoggle
  blur cancel canplay canplaythrough change click close contextmenu copy cut dblclick drag dragend dragenter dragleave
  dragover dragstart drop durationchange emptied ended error focus formdata input invalid keydown keypress keyup load
  loadeddata loadedmetadata loadstart mousedown mouseenter mouseleave mousemove mouseout mouseover mouseup paste pause
  play playing pointercancel pointerdown pointerenter pointerleave pointermove pointerout pointerover pointerup progress
  ratechange reset resize scroll scrollend seeked seeking select selectionchange slotchange stalled submit suspend
  timeupdate toggle transitioncancel transitionend transitionrun transitionstart volumechange waiting wheel`;

exports.WINDOW = `beforeunload hashchange message messageerror offline online pagehide pageshow popstate
  rejectionhandled storage unhandledrejection unload`;

/** Those whose handlers on `body` are the window's. */
exports.OF_BODY = `${exports.WINDOW} blur error focus load resize scroll`;
