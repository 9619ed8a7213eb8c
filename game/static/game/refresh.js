// Keeps #live up to date by fetching the page again, for as long as the box is ticked.

const EVERY_MS = 5000;
const box = document.getElementById("refreshing");
const offline = document.getElementById("offline");
// Every fetch brings a differently masked CSRF token, which is no change to show.
const shown = (element) => element.innerHTML.replace(/name="csrfmiddlewaretoken" value="\w+"/g, "");

async function refresh() {
  const response = await fetch(location.href, { signal: AbortSignal.timeout(2 * EVERY_MS) });
  if (response.status >= 500) throw new Error(response.statusText);
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const [old, fresh] = [document, page].map((each) => each.getElementById("live"));
  // Signed out, or no longer this class's teacher: the whole page says so.
  if (!fresh) return location.reload();
  // A button that moved under the pointer would be pressed for the wrong pupil.
  if (shown(old) === shown(fresh) || old.querySelector("button:hover")) return;

  const focused = old.contains(document.activeElement) && document.activeElement.outerHTML;
  old.replaceWith(fresh);
  const twin = [...fresh.querySelectorAll("a, button")].find((each) => each.outerHTML === focused);
  twin?.focus({ preventScroll: true });
}

async function keepRefreshing() {
  if (box.checked && !document.hidden) {
    offline.hidden = await refresh().then(() => true, () => false);
  }
  setTimeout(keepRefreshing, EVERY_MS);
}

box.closest("label").hidden = false;
setTimeout(keepRefreshing, EVERY_MS);
