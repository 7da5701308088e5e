// A tablet that is carried round the room would otherwise go to sleep.
(() => {
  // Over plain HTTP, and before Safari 16.4, there is no wake lock. NoSleep then plays a silent
  // video, which a browser allows only after a tap.
  const video = navigator.wakeLock ? null : new NoSleep();
  const stayAwake = () => document.hidden || (video?.enable() ?? navigator.wakeLock.request("screen")).catch(() => {});
  // Safari gives its wake lock only after a tap, too.
  for (const type of ["visibilitychange", "click"]) document.addEventListener(type, stayAwake);
  if (!video) stayAwake();
})();
