const VIEWS = { word: showWord, text: showText, search: showSearch };
const NO_ANSWER = { error: "The explorer did not answer. Is `poj explore` still running?" };

const box = (view) => byId(`${view}-box`);
let question = null;

// An answer is in sight only while its view is "answered", which any change to its box ends.
function setState(view, state, ...message) {
  byId(`${view}-view`).dataset.state = state;
  byId(`${view}-view`).ariaBusy = state === "busy";
  byId(`${view}-status`).replaceChildren(...message);
}

async function ask(view, text) {
  const asked = (question = {});
  setState(view, "busy", "Working…");
  const answer = await fetch(view, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify({ text }) })
    .then((response) => response.json())
    .catch(() => NO_ANSWER);
  if (question !== asked) return false;
  const suggestions = (answer.suggestions ?? []).map(wordButton);
  setState(view, "answered", ...(answer.error ? [answer.error, suggestions.length ? " Did you mean:" : "", ...suggestions] : []));
  byId(`${view}-result`).hidden = Boolean(answer.error);
  if (view === "word") showLines(answer);
  if (!answer.error) VIEWS[view](answer);
  return true;
}

// Each step is in the history, so that Back retraces the path. A text stays out of the address.
function addressed() {
  const [name, value] = [...new URLSearchParams(location.hash.slice(1))][0] ?? [];
  const view = Object.hasOwn(VIEWS, name) ? name : "word";
  return [view, history.state ?? ((view === name && value) || box(view).defaultValue)];
}

function render(isSubmitted = false) {
  const [view, typed] = addressed();
  for (const name of Object.keys(VIEWS)) {
    byId(`${name}-view`).hidden = name !== view;
    byId(`${name}-tab`).ariaCurrent = name === view ? "page" : null;
  }
  box(view).value = view === "word" ? typed.replaceAll("|", " ") : typed;
  const subject = view === "text" ? "" : box(view).value.trim().slice(0, 60);
  document.title = [subject, byId(`${view}-tab`).text, "poj explorer"].filter(Boolean).join(" · ");
  return typed || isSubmitted ? ask(view, typed) : forget(view);
}

function forget(view) {
  question = null;
  setState(view, "waiting");
}

function visit(view, typed, isSubmitted) {
  const [current, shown] = addressed();
  const address = view === "text" ? "#text" : `#${new URLSearchParams({ [view]: typed.slice(0, 200) })}`;
  history[current === view && shown === typed ? "replaceState" : "pushState"](typed, "", address);
  return render(isSubmitted);
}

// The button that was pressed is about to go, so the keyboard and the eye need a new place.
async function follow(view, typed) {
  if (!(await visit(view, typed))) return;
  (view === "word" && !byId("word-result").hidden ? byId("headword") : box(view)).focus({ preventScroll: true });
  scrollTo(0, 0);
}

for (const view of Object.keys(VIEWS)) {
  box(view).oninput = () => forget(view);
  box(view).form.onsubmit = async (event) => {
    event.preventDefault();
    if ((await visit(view, box(view).value, true)) && view === "text") byId("verdict").scrollIntoView({ block: "nearest" });
  };
  byId(`${view}-tab`).onclick = (event) => {
    event.preventDefault();
    visit(view, box(view).value);
    if (view === "search" || !event.detail) box(view).focus();
  };
}
// A text that was typed and not yet read is a step of its own, so Back finds it and the one before.
box("text").onchange = () => {
  const [[view, shown], typed] = [addressed(), box("text").value];
  if (view === "text" && typed.trim() && typed !== shown) history.pushState(typed, "");
};
box("text").onkeydown = (event) => event.key === "Enter" && (event.ctrlKey || event.metaKey) ? box("text").form.requestSubmit() : true;
onpopstate = () => render();
render();
