// Shows the budget as it is spent. The game does every sum; this only asks it.

const form = document.getElementById("build");
const PAUSE_MS = 200;
let timer;
let edits = 0;

const valueOf = (field) => (field.type === "checkbox" ? String(Number(field.checked)) : field.value);

/** One field can change another, as a package raises attributes. Those that the player has set stay as set. */
function follow(values) {
  for (const [id, value] of Object.entries(values)) {
    const [field, was] = ["is", "was"].map((prefix) => form.elements[`${prefix}:${id}`]);
    if (!field || valueOf(field) !== was.value) continue;
    was.value = value;
    if (field.type === "checkbox") field.checked = value !== 0;
    else field.value = value;
  }
}

async function reckon() {
  const asked = edits;
  const sent = [...new FormData(form)].filter(([name]) => name !== "description" && name !== "background");
  let answer;
  try {
    answer = await (await fetch(form.dataset.reckon, { method: "POST", body: new URLSearchParams(sent) })).json();
  } catch {
    answer = { account: "The budget cannot be checked just now. Save checks it too.", faults: [], values: {} };
  }
  if (asked !== edits) return;
  document.getElementById("account").textContent = answer.account;
  document.getElementById("faults").textContent = answer.faults.join(" ");
  follow(answer.values);
}

function changed() {
  edits += 1;
  clearTimeout(timer);
  timer = setTimeout(reckon, PAUSE_MS);
}

form.addEventListener("input", ({ target }) => /^(is:|typed$)/.test(target.name) && changed());
// A browser may put back what was typed before a refresh.
window.addEventListener("pageshow", changed);
