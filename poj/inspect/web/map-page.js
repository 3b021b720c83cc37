const MATCHES_NAMED = 8;
const { marks, variants } = JSON.parse(byId("marks").textContent);
const [detail, finder] = [byId("detail"), byId("find")];
const hint = detail.textContent;
let clicked = null;

const wordButton = (index, ...more) => button("word", () => select(index), ...wordWithHan(marks[index]), ...more);

function description(index) {
  const closest = marks[index].closest.flatMap(([other, score], rank) => [
    rank ? ", " : " is closest here to ",
    wordButton(other, ` (${score.toFixed(2)})`),
  ]);
  return [element("b", {}, ...wordWithHan(marks[index])), ...closest];
}

function select(index) {
  const hadFocus = detail.contains(document.activeElement);
  clicked = null;
  detail.classList.toggle("hint", index === null);
  detail.replaceChildren(...(index === null ? [hint] : description(index)));
  map.highlight(index === null ? [] : [index, ...marks[index].closest.map(([other]) => other)], index);
  if (hadFocus) map.labels[index]?.focus();
}

// The page has no tokenizer, so it compares spellings without hyphens, and then without tones.
const folded = (text) =>
  [...text.toLowerCase().replaceAll("ⁿ", "nn").normalize("NFKD").replace(/[\s-]/g, "")].map((one) => variants[one] ?? one).join("");
const toneless = (text) => text.replace(/[^\P{M}\u0358]|(?<=[\p{L}\u0358])\d/gu, "");
const forms = marks.map((mark) => [mark.han, mark.gloss, ...mark.spellings].map(folded));

// Give the whole words that match, or failing that the words that hold what was typed.
function matches(typed) {
  const bare = toneless(typed);
  const tests = [(form) => typed !== bare && form === typed, (form) => toneless(form) === bare, (form) => toneless(form).includes(bare)];
  return tests.map((test) => [...marks.keys()].filter((index) => forms[index].some(test))).find((found) => found.length) ?? [];
}

function find() {
  const typed = folded(finder.value);
  const found = toneless(typed) ? matches(typed) : [null];
  if (found.length === 1) return select(found[0]);
  const named = found.slice(0, MATCHES_NAMED).flatMap((index, rank) => [rank ? ", " : `${found.length} words match: `, wordButton(index)]);
  const rest = found.length > MATCHES_NAMED ? ` and ${found.length - MATCHES_NAMED} more` : "";
  detail.replaceChildren(...named, found.length ? rest : "No word on this map matches.");
  map.highlight(found);
}

// Only a second click lets a word go: the first may be on one that was just found.
function choose(index) {
  finder.value = "";
  select(index === clicked && index === map.selected ? null : index);
  clicked = map.selected;
}

// An unseen copy of the longest description keeps room for any, so choosing never resizes the map.
const lengths = marks.map((mark) => mark.reading.length + 2 * (mark.han + mark.gloss).length);
const totals = marks.map((mark, index) => mark.closest.reduce((sum, [other]) => sum + lengths[other], lengths[index]));
byId("room").append(...description(totals.indexOf(Math.max(...totals))));

const map = new WordMap(byId("map"), choose);
map.show(marks);
finder.oninput = find;
onkeydown = (event) => {
  if (event.key === "Escape") choose(null);
  if (event.key === "Enter" && event.target === finder && map.selected === null && map.marked.length) select(map.marked[0]);
};
