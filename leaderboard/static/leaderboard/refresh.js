// Keeps the lists fresh, but only while someone can see them.

function refresh() {
  if (!document.hidden) htmx.trigger("#standings", "refresh");
}

setInterval(refresh, 10000);
document.addEventListener("visibilitychange", refresh);
