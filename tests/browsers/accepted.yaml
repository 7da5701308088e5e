# What the check finds, and why each is safe on a browser that lacks it. `*` stands for any of our own files.
"*":
  stood in for by shared/polyfills.js: [AbortSignal.timeout, .requestSubmit, .inert]
  stood in for by shared/has-selector.js: [":has"]
  only a nicety, or another font follows: [resize, text-size-adjust, "font-family: ui-monospace"]
  a tablet has no cursor:
    ["cursor: pointer", "cursor: default", "cursor: progress", "cursor: crosshair", "cursor: zoom-in", "cursor: zoom-out"]
shared/figures.css:
  hides a button where scripts are off: ["@media (scripting)"]
staff/lab.css:
  a plot is a little smaller: [zoom]
staff/scoring.css:
  a plot is a little smaller: [zoom]
staff/staff.css:
  a box scrolls and does not grow: [field-sizing]
staff/studies.css:
  the browser's own colour and margins: ["::-webkit-meter-optimum-value", "@page"]
staff/workbench.css:
  one column in place of two: [container-type, "@container"]
student/pad.css:
  the page behind may scroll: [overscroll-behavior]
student/pad-pointers.js:
  asked for first: [.getCoalescedEvents]
  a name of our own: [.drop, .move]
student/unsent.js:
  a name of our own: [.address]
teacher/approaches.js:
  the button is hidden without them:
    [document.fullscreenEnabled, document.fullscreenElement, document.exitFullscreen, .requestFullscreen]
teacher/awake.js:
  asked for first: [navigator.wakeLock]
teacher/board.css:
  turns off what Safari does not do: [overflow-anchor]
vendor/fflate/fflate.min.js:
  asked for first: [Error.captureStackTrace]
  only for Node.js: [setImmediate]
  a name of its own: [.zip]
vendor/htmx/htmx.min.js:
  inside a try, and our settings leave it out: [new CSSStyleSheet, .replaceSync, document.adoptedStyleSheets]
  asked for first: [Document.parseHTMLUnsafe, window.navigation, .moveBefore, document.startViewTransition]
  a name of its own: [.delay]
vendor/mathlive/mathlive.min.js:
  it uses a style element without them, whose hash the security policy names:
    [new CSSStyleSheet, .replaceSync, document.adoptedStyleSheets, .adoptedStyleSheets]
  asked for first:
    [navigator.vibrate, navigator.userAgentData, TouchEvent, .popover, .showPopover, .hidePopover, .attachInternals, window.ElementInternals]
  only in its menu, which is off: [.readText]
  only set, which does no harm: [.role, .ariaDisabled]
vendor/nosleep/NoSleep.min.js:
  asked for first: [navigator.wakeLock]
vendor/viz/viz-global.js:
  asked for first: [.resizable]
  a name of its own, or of WebAssembly's: [.handle, .grow]
