// Makes the game's plain forms smooth. Moves wait in a queue and go out one at a time. Each is
// sent until it is answered, which is safe because the server counts a turn only once.

const stage = document.getElementById("stage");
const offline = document.getElementById("offline");
const announcer = document.getElementById("announcer");
const queue = [];
let sending = false;
let pause = null;
// What takes the pupil off the page, once the queue is empty and the server can be reached.
let leaving = null;
let signedOut = false;
// How long a hint stays before the next waiting move takes its place.
const READING_MS = 5000;

const form = () => document.getElementById("step");
const step = () => form().dataset.step;
const dropped = () => stage.querySelector(".dropped:not([hidden])");
const open = (name) => [...form().querySelectorAll(`[name=${name}]:enabled`)];
const card = (name, id) => open(name).find((control) => control.value === id);
const picked = () => open("left").find((radio) => radio.checked);
// `.table` is what the cards or an item lie on. The steps between rounds have none.
const atTask = () => stage.firstElementChild.matches(".table");
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

// Times each move as the pupil makes it, since the server sees only when it arrives.
const stopwatch = {
  reset() {
    this.since = Date.now() + ((form().dataset.wait ?? 0) - form().elements.turn.dataset.spent) * 1000;
    this.tappedAt = Date.now();
    // The seconds of moves that didn't count, which pass to the next one.
    this.carried = 0;
  },
  // Reading a worked solution is part of the move after it.
  tap() {
    const took = (Date.now() - this.since) / 1000;
    this.tappedAt = Date.now();
    if (step() === "solution") return 0;
    this.since = Date.now();
    return took;
  },
  // Leaves out the wait since the latest tap, and any pause that now begins.
  resume() {
    const [now, wait] = [Date.now(), Number(form().dataset.wait ?? 0)];
    this.since = wait ? now + wait * 1000 : this.since + now - this.tappedAt;
  },
};

function fieldsOf({ target, submitter }) {
  const fields = new FormData(target);
  if (submitter?.name) fields.set(submitter.name, submitter.value);
  return fields;
}

stage.addEventListener("submit", (event) => {
  if (event.target !== form()) return;
  event.preventDefault();
  const move = fieldsOf(event);
  const onBoard = step() === "board";
  if (leaving || pause || (onBoard && !(move.has("left") && move.has("right")))) {
    if (!queue.length) nudge();
  } else if (onBoard || !queue.length) {
    move.set("took", stopwatch.tap());
    queue.push(move);
    if (onBoard) picked().checked = false;
  } else if (!sending) {
    // The worked solution that the waiting moves are behind has been read.
    queue.unshift(move);
  }
  markSent();
  drain();
});

// Finish, or a link, must neither lose a waiting move nor end on the browser's error page.
function leave(event, go) {
  event.preventDefault();
  leaving = go;
  drain();
}
addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  // A copy, as the form may have gone from the page by the time that it is sent.
  const copy = Object.assign(event.target.cloneNode(), { hidden: true });
  for (const [name, value] of fieldsOf(event)) {
    copy.append(Object.assign(document.createElement("input"), { name, value }));
  }
  leave(event, () => document.body.appendChild(copy).submit());
});
addEventListener("click", (event) => {
  const href = event.target.closest("a[href]")?.href;
  if (href && (queue.length || !navigator.onLine)) leave(event, () => location.assign(href));
});
// Sign out clears the screen at once, for the next pupil. The waiting moves go on out of sight.
addEventListener("matspil:signing-out", ({ detail: waitFor }) => {
  if (!queue.length) return;
  signedOut = true;
  const unseen = Object.assign(document.createElement("div"), { hidden: true });
  unseen.append(stage, announcer);
  document.body.append(unseen);
  showOffline(!offline.hidden);
  waitFor.push(new Promise((sent) => (leaving = sent)));
  drain();
});
addEventListener("beforeunload", (event) => {
  if (queue.length && stage.isConnected) event.preventDefault();
});

// Draws the eye to what the mascot says.
function nudge() {
  stage.classList.add("nudge");
  sleep(400).then(() => stage.classList.remove("nudge"));
  announce();
}

async function drain() {
  if (sending || !(queue.length || leaving)) return;
  sending = true;
  const { action } = form();
  while (queue.length) {
    if (step() === "solution" && queue[0].has("left")) {
      if (!leaving) break;
      queue.unshift(new FormData(form()));
    }
    await pause;
    const counted = await deliver(queue[0]);
    queue.shift();
    // Taps that were meant for a board which has gone would land on the wrong step.
    if (!["board", "solution"].includes(step())) queue.length = 0;
    markSent();
    if (counted && queue.length && !signedOut && (dropped() || stage.querySelector(".hint"))) await sleep(READING_MS);
  }
  if (leaving) {
    if (!signedOut) await insist(() => fetch(action, { method: "HEAD" }));
    leaving();
    return;
  }
  if (dropped()) stopwatch.reset();
  else if (!queue.length) stopwatch.resume();
  sending = false;
}

function cardsOf(move) {
  return ["left", "right"].filter((side) => move.has(side)).map((side) => card(side, move.get(side)));
}

// Sends a move, unless one of its cards has closed meanwhile, and returns whether a turn was taken.
async function deliver(move) {
  const { action } = form();
  const turn = form().elements.turn.value;
  const took = stopwatch.carried + Number(move.get("took"));
  move.set("turn", turn);
  move.set("took", took.toFixed(2));
  if (cardsOf(move).every(Boolean)) {
    const answer = await insist(async () => {
      let request;
      stage.addEventListener("htmx:beforeSend", (event) => (request = event.detail.xhr), { once: true });
      const headers = signedOut ? { "X-Made-Before-Sign-Out": "1" } : {};
      await htmx.ajax("POST", action, { source: stage, target: stage, values: move, headers });
      return request;
    });
    // Sending a refused move again would be no use. A fresh page has the game, or the sign-in.
    if (answer.status >= 400) {
      queue.length = 0;
      location.replace(action);
    }
  }
  const counted = form().elements.turn.value !== turn;
  stopwatch.carried = counted && !move.has("steps") ? 0 : took;
  return counted;
}

stage.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr } }) => {
  if (xhr.getResponseHeader("HX-Redirect") || xhr.getResponseHeader("HX-Refresh")) queue.length = 0;
});

// Makes a request until the server answers it, and returns the answer.
async function insist(request) {
  const slow = setTimeout(showOffline, 3000, true);
  for (let tries = 1; ; tries++) {
    const answer = await request().catch(() => null);
    if (answer?.status && answer.status < 500 && ![408, 429].includes(answer.status)) {
      clearTimeout(slow);
      showOffline(false);
      return answer;
    }
    showOffline(true);
    await sleep(Math.min(tries * 500, 3000) + Math.random() * 500);
  }
}

function showOffline(show) {
  // An open dialog covers everything outside it.
  ((!signedOut && stage.querySelector("dialog")) || document.querySelector("main")).append(offline);
  offline.hidden = !show;
}

function markSent() {
  for (const sent of stage.querySelectorAll("[data-sent]")) delete sent.dataset.sent;
  for (const control of queue.flatMap(cardsOf)) {
    if (control) control.closest(".card").dataset.sent = "";
  }
  const check = stage.querySelector(".check");
  if (check && queue.length) check.dataset.sent = "";
  const note = stage.querySelector(".moves-waiting");
  if (note) note.hidden = !queue.some((move) => move.has("left"));
}

// htmx only fetches: its swap is cancelled. An element whose `data-key` is unchanged is patched
// rather than replaced, so that within a round a finger and the focus stay put.
stage.addEventListener("htmx:beforeSwap", (event) => {
  if (!event.detail.shouldSwap) return;
  event.detail.shouldSwap = false;
  const template = document.createElement("template");
  template.innerHTML = event.detail.serverResponse;
  const [before, after] = [stage.firstElementChild, template.content.firstElementChild];
  const [asked, turn] = [form(), form().elements.turn.value];
  if (before.dataset.key && before.dataset.key === after.dataset.key) {
    const chosen = picked();
    patch(before, after);
    const retry = queue.length < 2 && form().querySelector("[name=left][checked]");
    for (const radio of stage.querySelectorAll("[name=left]")) radio.checked = radio === (chosen ?? retry) && !radio.disabled;
    begin();
    if (form() !== asked || !form().contains(document.activeElement) || document.activeElement.disabled) focusStep();
    // The move didn't count, as when it repeats the miss just made.
    if (form().elements.turn.value === turn) nudge();
    // A phone may have no room for the hint below a tall problem.
    const hint = stage.querySelector(".hint");
    if (hint?.getBoundingClientRect().bottom > innerHeight) hint.scrollIntoView({ block: "nearest" });
  } else {
    stage.replaceChildren(after);
    begin();
    // A phone needs the header's room for the hint.
    if (atTask()) stage.scrollIntoView();
    else scrollTo(0, 0);
    focusStep();
  }
  // An item is read out when it is new, and not again with its hint.
  announce(stage.querySelectorAll(form() === asked ? "[data-announce='']" : "[data-announce]"));
});

function patch(node, wanted) {
  if (node.nodeName !== wanted.nodeName || node.dataset?.key !== wanted.dataset?.key) {
    node.replaceWith(wanted);
  } else if (node.nodeType !== Node.ELEMENT_NODE) {
    node.data = wanted.data;
  } else if (!node.matches(".shape input")) {
    // The parts stay as the pupil coloured them: the server knows only how many they are.
    if (node.matches(".boxes input, select")) node.value = wanted.value;
    for (const name of node.getAttributeNames()) if (!wanted.hasAttribute(name)) node.removeAttribute(name);
    for (const { name, value } of wanted.attributes) if (node.getAttribute(name) !== value) node.setAttribute(name, value);
    const [have, want] = [[...node.childNodes], [...wanted.childNodes]];
    want.forEach((child, i) => (have[i] ? patch(have[i], child) : node.append(child)));
    have.slice(want.length).forEach((child) => child.remove());
  }
}

function begin() {
  const dialog = stage.querySelector("dialog");
  if (dialog) {
    dialog.removeAttribute("open");
    dialog.showModal();
    // Escape frees the rest of the page, but the question stays until it is answered.
    dialog.addEventListener("close", () => dialog.show());
  }
  pause = null;
  if (!atTask()) return;
  form().noValidate = true;
  stage.dispatchEvent(new Event("matspil:task"));
  const seconds = Number(form().dataset.wait ?? 0);
  const table = stage.firstElementChild;
  table.classList.toggle("waiting", seconds > 0);
  table.style.setProperty("--wait", `${seconds}s`);
  const mine = (pause = seconds ? sleep(seconds * 1000) : null);
  mine?.then(() => {
    if (pause !== mine) return;
    pause = null;
    table.classList.remove("waiting");
    delete form().dataset.wait;
    if (stage.querySelector(".during-pause")) announce();
  });
}

function focusStep() {
  const first = picked() ?? open("left")[0] ?? form().querySelector("[name=place]:checked") ?? form().querySelector("[data-first], [name=choice]");
  (first ?? form().querySelector("button")).focus({ preventScroll: true });
}

// Has a screen reader say what is new, as the focus doesn't move there.
function announce(parts = stage.querySelectorAll("[data-announce='']")) {
  // The verdict on the last item comes before the next one.
  const inCoach = (part) => Number(Boolean(part.closest(".coach")));
  const shown = [...parts].filter((part) => part.getClientRects().length);
  const said = shown.sort((a, b) => inCoach(b) - inCoach(a)).map((part) => {
    const copy = part.cloneNode(true);
    copy.querySelectorAll("[aria-hidden], .without-script").forEach((hidden) => hidden.remove());
    copy.querySelectorAll("[aria-label]").forEach((named) => named.replaceWith(` ${named.getAttribute("aria-label")} `));
    copy.querySelectorAll("dt, dd, p").forEach((item) => item.append(" "));
    return copy.textContent;
  });
  announcer.textContent = said.join(" ");
}

stage.addEventListener("keydown", (event) => {
  const control = event.target;
  const answers = open("right");
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (control.name === "left" && ["Enter", "ArrowRight"].includes(event.key)) {
    control.checked = true;
    answers[0].focus();
  } else if (control.name === "right" && by) {
    answers.at((answers.indexOf(control) + by) % answers.length).focus();
  } else if (control.name === "right" && event.key === "ArrowLeft") {
    focusStep();
  } else if (!(event.key === "Enter" && event.repeat)) {
    return;
  }
  event.preventDefault();
});

// The second half of a double click must not press whatever the next step puts in its place.
let clickedOn = null;
stage.addEventListener("click", (event) => {
  if (event.detail === 1) clickedOn = form();
  else if (event.detail > 1 && clickedOn !== form()) event.preventDefault();
});

stage.classList.add("scripted");
stopwatch.reset();
begin();
focusStep();
history.scrollRestoration = "manual";
if (atTask() && stage.getBoundingClientRect().bottom > innerHeight) stage.scrollIntoView();
