// Which pointer is drawing? Never a resting palm, nor two fingers that scroll.
// `ink` is told begin(event), move(event), and then end() or drop().
function followPointers(surface, scroller, ink) {
  const PALM_PX = 70; // A fingertip's contact is narrower.
  const AFTER_PEN_MS = 5000; // Whoever holds a pen rests their hand, also between words.
  const TOGETHER_MS = 250; // Two fingers that land within this are one gesture.
  const RESTING_MS = 500;
  const STILL_PX = 6;

  let drawing = null;
  let penAt = -Infinity;
  const scrolling = new Map(); // Each finger's last height.

  const isPalm = (event) => Math.max(event.width, event.height) > PALM_PX;
  const isResting = (now) => drawing.isTouch && !drawing.hasMoved && now - drawing.at > RESTING_MS;

  function stop(keep) {
    drawing = null;
    if (keep) ink.end();
    else ink.drop();
  }

  surface.addEventListener("pointerdown", (event) => {
    const { pointerId: id, pointerType, timeStamp: now, clientX: x, clientY: y } = event;
    const isTouch = pointerType === "touch";
    if (pointerType === "pen") penAt = now;
    if (event.button > 0 || (isTouch && (isPalm(event) || scrolling.size))) return;
    const followsPen = isTouch && now - penAt < AFTER_PEN_MS;
    if (drawing) {
      if (!drawing.isTouch) return;
      if (isTouch && now - drawing.at < TOGETHER_MS) {
        scrolling.set(drawing.id, drawing.lastY).set(id, y);
        return stop(false);
      }
      // The hand came down before the pen or the finger did, and may have slid a little.
      if (isTouch && drawing.hasMoved && now - drawing.movedAt < RESTING_MS) return;
      stop(isTouch && drawing.travelled > PALM_PX);
    }
    if (followsPen) return;
    drawing = { id, isTouch, at: now, x, y, lastY: y, hasMoved: false, movedAt: now, travelled: 0 };
    if (event.isTrusted) surface.setPointerCapture(id);
    ink.begin(event);
  });

  surface.addEventListener("pointermove", (event) => {
    const { pointerId: id, clientX: x, clientY: y } = event;
    if (event.pointerType === "pen") penAt = event.timeStamp;
    if (scrolling.has(id)) {
      scroller.scrollTop -= (y - scrolling.get(id)) / scrolling.size;
      scrolling.set(id, y);
    }
    if (drawing?.id !== id) return;
    if (drawing.isTouch && isPalm(event)) return stop(false); // A palm's edge lands first.
    drawing.lastY = y;
    const by = Math.hypot(x - drawing.x, y - drawing.y);
    if (by > STILL_PX) Object.assign(drawing, { x, y, hasMoved: true, movedAt: event.timeStamp, travelled: drawing.travelled + by });
    const steps = event.getCoalescedEvents?.() ?? [];
    for (const step of steps.length ? steps : [event]) ink.move(step);
  });

  for (const type of ["pointerup", "pointercancel"]) {
    addEventListener(type, (event) => {
      scrolling.delete(event.pointerId);
      if (drawing?.id !== event.pointerId) return;
      // A tablet cancels a touch that it takes for a palm.
      stop(!drawing.isTouch || (type === "pointerup" && !isResting(event.timeStamp)));
    });
  }

  // Or Safari would select text, or take a pen's writing for itself.
  surface.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
  surface.addEventListener("contextmenu", (event) => event.preventDefault());
}
