// The names of Chromium's CSS properties, apart from the common ones in declaration.js. Few pages load this.

const RARE = `accent-color alignment-baseline all anchor-name anchor-scope animation-composition animation-direction
  animation-fill-mode animation-iteration-count animation-play-state animation-range animation-range-end
  animation-range-start animation-timeline animation-timing-function animation-trigger app-region backface-visibility
  background-attachment background-blend-mode background-clip background-origin background-position-x
  background-position-y baseline-shift baseline-source block-size border-block border-block-color border-block-end
  border-block-end-color border-block-end-style border-block-end-width border-block-start border-block-start-color
  border-block-start-style border-block-start-width border-block-style border-block-width border-bottom-left-radius
  border-bottom-right-radius border-end-end-radius border-end-start-radius border-image border-image-outset
  border-image-repeat border-image-slice border-image-source border-image-width border-inline border-inline-color
  border-inline-end border-inline-end-color border-inline-end-style border-inline-end-width border-inline-start
  border-inline-start-color border-inline-start-style border-inline-start-width border-inline-style
  border-inline-width border-shape border-spacing border-start-end-radius border-start-start-radius
  border-top-left-radius border-top-right-radius box-decoration-break break-after break-before break-inside
  buffered-rendering caption-side caret-animation caret-shape clip clip-rule color-interpolation
  color-interpolation-filters color-rendering color-scheme column-count column-fill column-height column-rule
  column-rule-break column-rule-color column-rule-inset column-rule-inset-cap column-rule-inset-cap-end
  column-rule-inset-cap-start column-rule-inset-end column-rule-inset-junction column-rule-inset-junction-end
  column-rule-inset-junction-start column-rule-inset-start column-rule-style column-rule-visibility-items
  column-rule-width column-span column-width column-wrap contain-intrinsic-block-size contain-intrinsic-height
  contain-intrinsic-inline-size contain-intrinsic-size contain-intrinsic-width container container-name
  container-type content-visibility corner-block-end-shape corner-block-start-shape corner-bottom-left-shape
  corner-bottom-right-shape corner-bottom-shape corner-end-end-shape corner-end-start-shape corner-inline-end-shape
  corner-inline-start-shape corner-left-shape corner-right-shape corner-shape corner-start-end-shape
  corner-start-start-shape corner-top-left-shape corner-top-right-shape corner-top-shape counter-increment
  counter-reset counter-set cx cy d dominant-baseline dynamic-range-limit empty-cells field-sizing fill-opacity
  fill-rule flex-line-count flood-color flood-opacity font-feature-settings font-kerning font-language-override
  font-optical-sizing font-palette font-size-adjust font-stretch font-synthesis font-synthesis-small-caps
  font-synthesis-style font-synthesis-weight font-variant font-variant-alternates font-variant-caps
  font-variant-east-asian font-variant-emoji font-variant-ligatures font-variant-numeric font-variant-position
  font-variation-settings forced-color-adjust frame-sizing grid-auto-columns grid-auto-flow grid-auto-rows
  grid-column-end grid-column-start grid-row-end grid-row-start grid-template hyphenate-character
  hyphenate-limit-chars hyphens image-orientation image-rendering initial-letter inline-size inset-block
  inset-block-end inset-block-start inset-inline inset-inline-end inset-inline-start interactivity interest-delay
  interest-delay-end interest-delay-start interpolate-size isolation lighting-color line-break list-style-image
  list-style-position margin-block margin-block-end margin-block-start margin-inline margin-inline-end
  margin-inline-start margin-trim marker marker-end marker-mid marker-start mask mask-clip mask-composite mask-image
  mask-mode mask-origin mask-position mask-repeat mask-size mask-type math-depth math-shift math-style max-block-size
  max-inline-size min-block-size min-inline-size mix-blend-mode object-position object-view-box offset offset-anchor
  offset-distance offset-path offset-position offset-rotate orphans outline-color outline-offset outline-style
  outline-width overflow-anchor overflow-block overflow-clip-margin overflow-inline overlay overscroll-behavior
  overscroll-behavior-block overscroll-behavior-inline overscroll-behavior-x overscroll-behavior-y padding-block
  padding-block-end padding-block-start padding-inline padding-inline-end padding-inline-start page page-break-after
  page-break-before page-break-inside page-margin-safety page-orientation paint-order perspective-origin
  place-content place-self position-anchor position-area position-try position-try-fallbacks position-try-order
  position-visibility print-color-adjust quotes r reading-flow reading-order row-rule row-rule-break row-rule-color
  row-rule-inset row-rule-inset-cap row-rule-inset-cap-end row-rule-inset-cap-start row-rule-inset-end
  row-rule-inset-junction row-rule-inset-junction-end row-rule-inset-junction-start row-rule-inset-start
  row-rule-style row-rule-visibility-items row-rule-width ruby-align ruby-overhang ruby-position rule rule-break
  rule-color rule-inset rule-inset-cap rule-inset-end rule-inset-junction rule-inset-start rule-overlap rule-style
  rule-visibility-items rule-width rx ry scroll-axis-lock scroll-behavior scroll-initial-target scroll-margin
  scroll-margin-block scroll-margin-block-end scroll-margin-block-start scroll-margin-bottom scroll-margin-inline
  scroll-margin-inline-end scroll-margin-inline-start scroll-margin-left scroll-margin-right scroll-margin-top
  scroll-marker-group scroll-padding scroll-padding-block scroll-padding-block-end scroll-padding-block-start
  scroll-padding-bottom scroll-padding-inline scroll-padding-inline-end scroll-padding-inline-start
  scroll-padding-left scroll-padding-right scroll-padding-top scroll-snap-align scroll-snap-stop scroll-snap-type
  scroll-target-group scroll-timeline scroll-timeline-axis scroll-timeline-name scrollbar-color scrollbar-gutter
  scrollbar-width shape-image-threshold shape-margin shape-outside shape-rendering size speak stop-color stop-opacity
  stroke-dasharray stroke-dashoffset stroke-linecap stroke-linejoin stroke-miterlimit stroke-opacity tab-size
  table-layout text-align-last text-anchor text-autospace text-box text-box-edge text-box-trim text-combine-upright
  text-decoration-color text-decoration-line text-decoration-skip-ink text-decoration-style text-decoration-thickness
  text-emphasis text-emphasis-color text-emphasis-position text-emphasis-style text-fit text-justify text-orientation
  text-rendering text-size-adjust text-spacing-trim text-underline-offset text-underline-position text-wrap
  text-wrap-mode text-wrap-style timeline-scope timeline-trigger timeline-trigger-activation-range
  timeline-trigger-activation-range-end timeline-trigger-activation-range-start timeline-trigger-active-range
  timeline-trigger-active-range-end timeline-trigger-active-range-start timeline-trigger-name timeline-trigger-source
  transform-box transform-style transition-behavior trigger-scope unicode-bidi vector-effect view-timeline
  view-timeline-axis view-timeline-inset view-timeline-name view-transition-class view-transition-group
  view-transition-name view-transition-scope white-space-collapse widows window-drag word-spacing writing-mode x y
  zoom -webkit-border-horizontal-spacing -webkit-border-image -webkit-border-vertical-spacing -webkit-box-align
  -webkit-box-decoration-break -webkit-box-direction -webkit-box-flex -webkit-box-ordinal-group -webkit-box-orient
  -webkit-box-pack -webkit-box-reflect -webkit-column-break-after -webkit-column-break-before
  -webkit-column-break-inside -webkit-font-smoothing -webkit-line-break -webkit-line-clamp -webkit-locale
  -webkit-mask-box-image -webkit-mask-box-image-outset -webkit-mask-box-image-repeat -webkit-mask-box-image-slice
  -webkit-mask-box-image-source -webkit-mask-box-image-width -webkit-mask-position-x -webkit-mask-position-y
  -webkit-perspective-origin-x -webkit-perspective-origin-y -webkit-rtl-ordering -webkit-ruby-position
  -webkit-tap-highlight-color -webkit-text-combine -webkit-text-decorations-in-effect -webkit-text-fill-color
  -webkit-text-orientation -webkit-text-security -webkit-text-stroke -webkit-text-stroke-color
  -webkit-text-stroke-width -webkit-transform-origin-x -webkit-transform-origin-y -webkit-transform-origin-z
  -webkit-user-drag -webkit-user-modify -webkit-writing-mode`;
/** These are also known with `-webkit-` before them. */
const ONCE_PREFIXED = `align-content align-items align-self animation animation-delay animation-direction
  animation-duration animation-fill-mode animation-iteration-count animation-name animation-play-state
  animation-timing-function app-region appearance backface-visibility background-clip background-origin
  background-size border-bottom-left-radius border-bottom-right-radius border-radius border-top-left-radius
  border-top-right-radius box-shadow box-sizing clip-path column-count column-gap column-rule column-rule-color
  column-rule-style column-rule-width column-span column-width columns filter flex flex-basis flex-direction
  flex-flow flex-grow flex-shrink flex-wrap font-feature-settings hyphenate-character justify-content mask mask-clip
  mask-composite mask-image mask-origin mask-position mask-repeat mask-size opacity order perspective
  perspective-origin print-color-adjust shape-image-threshold shape-margin shape-outside text-emphasis
  text-emphasis-color text-emphasis-position text-emphasis-style text-size-adjust transform transform-origin
  transform-style transition transition-delay transition-duration transition-property transition-timing-function
  user-select`;
const RENAMED = `grid-column-gap:column-gap grid-gap:gap grid-row-gap:row-gap word-wrap:overflow-wrap
  -webkit-border-after:border-block-end -webkit-border-after-color:border-block-end-color
  -webkit-border-after-style:border-block-end-style -webkit-border-after-width:border-block-end-width
  -webkit-border-before:border-block-start -webkit-border-before-color:border-block-start-color
  -webkit-border-before-style:border-block-start-style -webkit-border-before-width:border-block-start-width
  -webkit-border-end:border-inline-end -webkit-border-end-color:border-inline-end-color
  -webkit-border-end-style:border-inline-end-style -webkit-border-end-width:border-inline-end-width
  -webkit-border-start:border-inline-start -webkit-border-start-color:border-inline-start-color
  -webkit-border-start-style:border-inline-start-style -webkit-border-start-width:border-inline-start-width
  -webkit-logical-height:block-size -webkit-logical-width:inline-size -webkit-margin-after:margin-block-end
  -webkit-margin-before:margin-block-start -webkit-margin-end:margin-inline-end
  -webkit-margin-start:margin-inline-start -webkit-max-logical-height:max-block-size
  -webkit-max-logical-width:max-inline-size -webkit-min-logical-height:min-block-size
  -webkit-min-logical-width:min-inline-size -webkit-padding-after:padding-block-end
  -webkit-padding-before:padding-block-start -webkit-padding-end:padding-inline-end
  -webkit-padding-start:padding-inline-start`;

/** By a former name, the present one. */
const aliases = new Map([
  ...ONCE_PREFIXED.split(/\s+/).map((name) => [`-webkit-${name}`, name]),
  ...RENAMED.split(/\s+/).map((pair) => pair.split(':')),
]);
const names = new Set(RARE.split(/\s+/));

/** The property that `key` of a declaration stands for, be it dashed or in camel case, or undefined. */
function propertyFor(key) {
  const dashed = key.includes('-') ? key : key.replace(/^(?=webkit)|(?=[A-Z])/g, '-').toLowerCase();
  return names.has(dashed) ? dashed : aliases.get(dashed);
}

module.exports = { aliases, propertyFor };
