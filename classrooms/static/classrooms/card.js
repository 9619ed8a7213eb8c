// Signs in with the code that a card's QR address holds in its fragment.

async function readCard() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (!code) return;
  // The next pupil at this device must not find the code in the tab's history.
  history.replaceState(null, "", "/");
  const form = document.getElementById("sign-in");
  form.elements.code.value = code;
  const options = { method: "POST", body: new URLSearchParams(new FormData(form)), redirect: "manual" };
  const response = await fetch(form.action, options).catch(() => null);
  if (response?.type === "opaqueredirect") location.replace("/play/");
  else form.submit(); // Shows the server's own message.
}

addEventListener("hashchange", readCard);
readCard();
