// The work that waits for a step of the next frame. The loop decides when that is, and the order of the steps.

const { requestFrame, setRenderer } = native('page_loop');

/** As `RenderStep` in the loop crate numbers them. */
const STEP = {
  autofocus: 0,
  resize: 1,
  scroll: 2,
  mediaQueries: 3,
  animations: 4,
  resizeObservers: 6,
  focusFixup: 7,
  intersectionObservers: 8,
  paint: 9,
};

const once = Array.from({ length: STEP.paint + 1 }, () => new Set());
const always = once.map(() => new Set());
/** The step that is running, or infinity between frames. */
let currentStep = Number.POSITIVE_INFINITY;
let frameTime = 0;

setRenderer((step, time) => {
  currentStep = step === STEP.paint ? Number.POSITIVE_INFINITY : step;
  frameTime = time;
  const due = [...once[step], ...always[step]];
  once[step].clear();
  for (const work of due) work(time);
});

/** Makes sure that `step` runs again: in this frame if it is still to come, or else in the next. */
function requestStep(step) {
  if (step <= currentStep) requestFrame();
}

/** Runs `work(timestamp)` once. */
function atStep(step, work) {
  once[step].add(work);
  requestStep(step);
}

module.exports = {
  STEP,
  atStep,
  /** For each step, the work of every frame, which asks for none. */
  everyFrame: always,
  /** The timestamp of the frame that is being rendered, or null between frames. */
  currentFrame: () => (currentStep === Number.POSITIVE_INFINITY ? null : frameTime),
  requestStep,
};
