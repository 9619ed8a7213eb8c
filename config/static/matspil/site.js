// Devices are shared. A page that Back brings from memory, where some browsers keep it despite
// no-store, must not show the last pupil's name or code.
addEventListener("pagehide", (event) => {
  if (event.persisted) document.body.replaceChildren();
});
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
