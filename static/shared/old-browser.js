// Tell a browser that is too old, before a code is used. This is ES5, so that any browser can read it.
// The method came with Safari 15.4 and Chrome 100, and dialogs came last in Firefox.
var isOldBrowser = !(window.AbortSignal && "throwIfAborted" in AbortSignal.prototype && window.HTMLDialogElement);
if (isOldBrowser && document.getElementById("old-browser")) document.getElementById("old-browser").className = "notice found";
