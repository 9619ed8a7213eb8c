// Takes the page to the teacher's problem, and back again afterwards. See game/lessons/pulse.py.

(() => {
  const GIVE_UP_MS = 4000;
  const link = document.getElementById("lesson");
  const { pulse, state } = link.dataset;
  let everyMs = 1250;

  // A click, since play.js then first sends any move that is waiting.
  function follow(wanted) {
    if (!state) sessionStorage.setItem("beforeLesson", location.pathname);
    else if (!wanted) link.href = sessionStorage.getItem("beforeLesson") ?? link.href;
    link.click();
  }

  async function ask() {
    const patience = new AbortController();
    setTimeout(() => patience.abort(), GIVE_UP_MS);
    const response = await fetch(pulse, { signal: patience.signal, credentials: "omit" });
    const wanted = await response.text();
    everyMs = Number(response.headers.get("Next-Pulse")) || everyMs;
    if (response.status !== 200 || wanted === state) return;
    follow(wanted);
    await new Promise((wake) => setTimeout(wake, GIVE_UP_MS));
  }

  async function listen() {
    if (link.isConnected && !document.hidden && navigator.onLine) await ask().catch(() => null);
    setTimeout(listen, everyMs);
  }

  // Someone may be typing their code on the sign-in page.
  if (!document.getElementById("sign-in")) setTimeout(listen, link.hidden ? everyMs : 0);
})();
