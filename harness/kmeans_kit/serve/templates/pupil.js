const byId = id => document.getElementById(id);
const form = byId("work"), code = byId("code"), files = byId("files"), pupil = byId("name");
let busy = false;

// What outlasts a reload: the text, the name, the last receipt, and whether the sheet is open.
function remembered() {
  try { return JSON.parse(localStorage.getItem(PAGE.store)) ?? {}; } catch { return {}; }
}

function remember(values) {
  try { localStorage.setItem(PAGE.store, JSON.stringify({ ...remembered(), ...values })); } catch { /* storage is off or full */ }
}

function showWork() {
  const names = [...files.files].map(file => file.name);
  byId("pasted").hidden = names.length > 0;
  byId("chosen").hidden = byId("remove").hidden = names.length === 0;
  byId("chosen").textContent = `${PAGE.chosen} ${names.join(", ")}`;
  byId("numbers").textContent = code.value.split("\n").map((_, index) => index + 1).join("\n");
  code.onscroll();
  if (PAGE.starter) byId("insert").hidden = names.length > 0 || code.value.trim() !== "";
}

function say(place, words, kind = "") {
  place.replaceChildren(Object.assign(document.createElement("p"), { textContent: words, className: kind }));
}

const contentOf = html => new DOMParser().parseFromString(html, "text/html").querySelector("main");

// Returns the answer's page, or null after saying in `place` why there is none.
async function post(action, place, waiting) {
  const fail = words => { say(place, words, "problem"); return null; };
  const chosen = [...files.files];
  if (chosen.reduce((sum, file) => sum + file.size, 0) > PAGE.mostBytes) return fail(PAGE.tooLarge);
  // A browser cannot send a folder, nor a file that has changed since it was chosen.
  try { await Promise.all(chosen.map(file => file.arrayBuffer())); } catch { return fail(PAGE.unreadable); }
  say(place, waiting);
  try {
    const answer = await fetch(action, { method: "POST", body: new FormData(form) });
    const html = await answer.text();
    if (answer.status === 409) byId("proof").hidden = false;
    if (!answer.ok) return fail(contentOf(html).querySelector("p").textContent);
    place.replaceChildren();
    return html;
  } catch {
    return fail(PAGE.noAnswer);
  }
}

// Makes a frame as tall as the page in it, so that there is only one scroll bar.
function fit(frame) {
  const page = frame.contentDocument.body;
  const resize = () => { frame.style.height = `${Math.ceil(page.getBoundingClientRect().height) + 1}px`; };
  resize();
  new frame.contentWindow.ResizeObserver(() => requestAnimationFrame(resize)).observe(page);
}

async function check() {
  const place = byId("feedback");
  place.className = "outdated";
  const html = await post("check", byId("status"), PAGE.checking);
  if (html === null) return place.replaceChildren();
  const frame = Object.assign(document.createElement("iframe"), { title: PAGE.feedback });
  URL.revokeObjectURL(place.firstChild?.src);
  frame.src = URL.createObjectURL(new Blob([html], { type: "text/html" }));
  frame.onload = () => {
    fit(frame);
    say(byId("status"), frame.contentDocument.querySelector("header").innerText, "unseen");
    byId("check").scrollIntoView();
  };
  place.className = "";
  place.replaceChildren(frame);
}

async function handIn() {
  byId("receipt").replaceChildren();  // an old receipt must not pass for a new one
  const html = await post("hand-in", byId("problem"), PAGE.sending);
  if (html === null) return;
  showReceipt(html);
  remember({ receipt: html });
  byId("proof").hidden = true;
  byId("receipt").scrollIntoView({ block: "nearest" });
}

function showReceipt(html) {
  byId("receipt").replaceChildren(...contentOf(html).children);
}

async function oneAtATime(work) {
  if (busy) return;
  busy = true;
  try { await work(); } finally { busy = false; }
}

form.onsubmit = event => {
  event.preventDefault();
  oneAtATime(event.submitter === byId("send") ? handIn : check);
};
form.onkeydown = event => {
  const handsIn = event.target.matches("#hand-in input");
  if (event.key !== "Enter" || !(handsIn || event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  oneAtATime(handsIn ? handIn : check);
};
code.oninput = () => { remember({ code: code.value }); showWork(); };
code.onscroll = () => { byId("numbers").style.top = `${-code.scrollTop}px`; };
pupil.oninput = () => remember({ name: pupil.value });
files.onchange = showWork;
byId("remove").onclick = () => { files.value = ""; showWork(); code.focus(); };
byId("insert")?.addEventListener("click", () => { code.value = PAGE.starter; code.oninput(); code.focus(); });
byId("sheet")?.addEventListener("toggle", event => remember({ sheetClosed: !event.target.open }));
byId("leave").onclick = async () => {
  if (!confirm(PAGE.leave)) return;
  localStorage.removeItem(PAGE.store);
  await fetch("leave", { method: "POST" }).finally(() => location.reload());
};

document.ondragover = event => { if (event.dataTransfer.types.includes("Files")) event.preventDefault(); };
document.ondrop = event => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  files.files = event.dataTransfer.files;
  showWork();
  oneAtATime(check);
};

const earlier = remembered();
code.value = earlier.code ?? code.value;
pupil.value = earlier.name ?? "";
if (earlier.receipt) showReceipt(earlier.receipt);
if (earlier.sheetClosed) byId("sheet")?.removeAttribute("open");
byId("proof").hidden = true;
byId("leave").hidden = false;
showWork();
