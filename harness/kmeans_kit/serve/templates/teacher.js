// The key is in a cookie by now, and must not stay in the address bar of a projected page.
const here = new URL(location);
here.searchParams.delete("key");
history.replaceState(null, "", here);

// Keeps the part marked data-live up to date, and the focus on its link. Once that part is gone,
// such as a finished run's progress bar, the whole page is loaded again.
async function refresh(live) {
  const offline = document.getElementById("offline");
  try {
    const page = new DOMParser().parseFromString(await (await fetch(here)).text(), "text/html");
    const fresh = page.querySelector(`#${live.id}`);
    if (!fresh) return location.reload();
    if (fresh.innerHTML !== live.innerHTML) {
      const focused = live.contains(document.activeElement) && document.activeElement.href;
      live.replaceChildren(...fresh.childNodes);
      [...live.querySelectorAll("a")].find(link => link.href === focused)?.focus();
    }
    offline.hidden = true;
  } catch {
    offline.hidden = false;
  }
  setTimeout(refresh, 1000, live);
}

document.querySelectorAll("[data-live]").forEach(live => setTimeout(refresh, 1000, live));

for (const box of document.querySelectorAll(".drop")) {
  box.ondragover = event => event.preventDefault();
  box.ondrop = event => { event.preventDefault(); box.control.files = event.dataTransfer.files; };
}
