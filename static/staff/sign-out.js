// The names from a teacher's key, and what they typed, must not outlast them on a shared device.
document.addEventListener("submit", ({ target }) => {
  if (target.matches("[data-sign-out]")) ["stratl-key", "stratl-trial"].forEach((name) => sessionStorage.removeItem(name));
});
