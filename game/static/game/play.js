// Makes the game's plain forms smooth. Moves wait in a queue and go out one at a time. Each is
// sent until it is answered, which is safe because the server counts a turn only once.

const stage = document.getElementById("stage");
const offline = document.getElementById("offline");
const queue = [];
let sending = false;
let pause = null;

const form = () => document.getElementById("step");
const open = (name) => [...form().querySelectorAll(`[name=${name}]:enabled`)];
const card = (name, id) => open(name).find((control) => control.value === id);
const picked = () => open("left").find((radio) => radio.checked);
// `.table` is what the cards or an item lie on. The steps between rounds have none.
const atTask = () => stage.firstElementChild.matches(".table");
const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms));

stage.addEventListener("submit", (event) => {
  if (event.target !== form()) return;
  event.preventDefault();
  const move = new FormData(form());
  if (event.submitter?.name) move.set(event.submitter.name, event.submitter.value);
  const onBoard = form().dataset.step === "board";
  if (pause || (onBoard && !(move.has("left") && move.has("right")))) {
    if (!queue.length) nudge();
  } else if (onBoard) {
    queue.push(move);
    picked().checked = false;
  } else if (!queue.length) {
    queue.push(move);
  }
  markSent();
  drain();
});

// Draws the eye to what the mascot says.
function nudge() {
  stage.classList.add("nudge");
  sleep(400).then(() => stage.classList.remove("nudge"));
  announce();
}

async function drain() {
  if (sending) return;
  sending = true;
  while (queue.length) {
    const move = queue[0];
    await pause;
    const round = stage.firstElementChild.dataset.key;
    if (cardsOf(move).every(Boolean)) await deliver(move);
    queue.shift();
    // Taps that were meant for a board which has gone would land on the wrong step.
    if (stage.firstElementChild.dataset.key !== round) queue.length = 0;
    markSent();
  }
  sending = false;
}

function cardsOf(move) {
  return ["left", "right"].filter((side) => move.has(side)).map((side) => card(side, move.get(side)));
}

async function deliver(move) {
  move.set("turn", form().elements.turn.value);
  const slow = setTimeout(showOffline, 3000, true);
  let answer;
  for (let tries = 1; !answer; tries++) {
    let request;
    stage.addEventListener("htmx:beforeSend", (event) => (request = event.detail.xhr), { once: true });
    await htmx.ajax("POST", form().action, { source: stage, target: stage, values: move }).catch(() => {});
    if (request?.status && request.status < 500 && ![408, 429].includes(request.status)) {
      answer = request;
    } else {
      showOffline(true);
      await sleep(Math.min(tries * 500, 3000) + Math.random() * 500);
    }
  }
  clearTimeout(slow);
  showOffline(false);
  // Sending a refused move again would be no use. A fresh page has the game, or the sign-in.
  if (answer.status >= 400) location.replace(form().action);
  if (answer.status >= 400 || answer.getResponseHeader("HX-Redirect") || answer.getResponseHeader("HX-Refresh")) {
    queue.length = 0;
  }
}

function showOffline(show) {
  // An open dialog covers everything outside it.
  (stage.querySelector("dialog") ?? stage.parentNode).append(offline);
  offline.hidden = !show;
}

function markSent() {
  for (const sent of stage.querySelectorAll("[data-sent]")) delete sent.dataset.sent;
  for (const control of queue.flatMap(cardsOf)) {
    if (control) control.closest(".card").dataset.sent = "";
  }
  const check = stage.querySelector(".check");
  if (check && queue.length) check.dataset.sent = "";
}

// htmx only fetches: its swap is cancelled. An element whose `data-key` is unchanged is patched
// rather than replaced, so that within a round a finger, the typed text and the focus stay put.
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
    const hint = stage.querySelector(".desk .hint > p");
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
  } else if (!node.matches(".problem :is(input, select)")) {
    // An item's controls stay as the pupil left them: the server knows only the response's value.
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
    copy.querySelectorAll("[aria-hidden]").forEach((hidden) => hidden.remove());
    copy.querySelectorAll("[aria-label]").forEach((named) => named.replaceWith(` ${named.getAttribute("aria-label")} `));
    copy.querySelectorAll("dt, dd, p").forEach((item) => item.append(" "));
    return copy.textContent;
  });
  document.getElementById("announcer").textContent = said.join(" ");
}

stage.addEventListener("keydown", (event) => {
  const control = event.target;
  const answers = open("right");
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (control.name === "left" && ["Enter", "ArrowRight"].includes(event.key)) {
    control.checked = true;
    answers[0].focus();
  } else if (control.name === "right" && step) {
    answers.at((answers.indexOf(control) + step) % answers.length).focus();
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
begin();
if (atTask()) focusStep();
