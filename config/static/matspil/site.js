// Devices are shared: a page must not show a pupil, or act for one, once they have left.

(() => {
  // The server gives this cookie a new value at each sign-in. See classrooms/sign_in/pupils.py.
  const readVisit = () => document.cookie.match(/(?:^|; )pupil_visit=([^;]*)/)?.[1];
  const SIGNED_OUT = "ended";
  const IDLE_LIMIT_MS = 61 * 60 * 1000;
  const visit = readVisit();
  const signOutForm = document.getElementById("sign-out");
  let lastActive = Date.now();

  // Some browsers keep a page in memory for Back, despite no-store.
  addEventListener("pagehide", (event) => {
    if (event.persisted) document.body.replaceChildren();
  });
  addEventListener("pageshow", (event) => {
    if (event.persisted) location.reload();
  });
  if (!signOutForm) return;

  // Takes the pupil off the page if the sign-in has ended, or has passed to someone else.
  function leaveIfStale() {
    if (!signOutForm.isConnected) return;
    if (readVisit() === visit && Date.now() - lastActive < IDLE_LIMIT_MS) return;
    if (document.getElementById("sign-in")) {
      // Someone may be typing a code here.
      document.querySelectorAll("header, [data-personal]").forEach((part) => part.remove());
      delete document.documentElement.dataset.largeText;
      delete document.documentElement.dataset.lessMotion;
    } else {
      document.body.replaceChildren();
      location.replace(location.pathname);
    }
  }

  setInterval(leaveIfStale, 500);
  for (const name of ["visibilitychange", "focus", "pointerdown", "keydown"]) {
    addEventListener(name, leaveIfStale, true);
  }
  for (const name of ["pointerdown", "keydown"]) {
    addEventListener(name, () => (lastActive = Date.now()));
  }

  // Works without a network too, since the server takes the cookie's word for it.
  function markSignedOut() {
    document.cookie = `pupil_visit=${SIGNED_OUT}; Path=/; SameSite=Lax`;
  }
  addEventListener("matspil:card-not-sent", markSignedOut);

  signOutForm.addEventListener("submit", async (event) => {
    event.preventDefault();
    leaveIfStale();
    if (!signOutForm.isConnected) return;
    const body = new URLSearchParams(new FormData(signOutForm));
    const send = () => fetch(signOutForm.action, { method: "POST", body, redirect: "manual" });
    markSignedOut();
    document.body.replaceChildren(document.getElementById("signed-out").content);
    // The game adds a promise here if it has moves to send first.
    const unsent = [];
    dispatchEvent(new CustomEvent("matspil:signing-out", { detail: unsent }));
    await Promise.all(unsent);
    while (readVisit() === SIGNED_OUT && !(await send().catch(() => null))) {
      document.getElementById("no-connection").hidden = false;
      await new Promise((wake) => setTimeout(wake, 2000));
    }
    location.replace(signOutForm.dataset.next);
  });
})();
