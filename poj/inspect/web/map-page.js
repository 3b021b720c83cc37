const marks = JSON.parse(document.getElementById("marks").textContent);
const detail = document.getElementById("detail");
const hint = detail.textContent;

function describe(mark, index) {
  map.highlight([index, ...mark.closest.map(([other]) => other)]);
  const closest = mark.closest.flatMap(([other, score], rank) => [
    rank ? ", " : " is closest here to ",
    ...wordWithHan(marks[other]),
    ` (${score.toFixed(2)})`,
  ]);
  detail.replaceChildren(element("b", {}, ...wordWithHan(mark)), ...closest);
}

// The page has no tokenizer, so it compares spellings without their tones and hyphens.
const bare = (text) => text.normalize("NFKD").toLowerCase().replace(/[\p{M}\s-]|(?<=\p{L})\d/gu, "");
const forms = marks.map((mark) => [mark.word, mark.han, ...mark.spellings]);

function find(typed) {
  const matching = (test) => [...marks.keys()].filter((index) => typed && forms[index].some(test));
  const exact = matching((form) => form === typed.normalize().toLowerCase());
  const found = exact.length ? exact : matching((form) => bare(form).includes(bare(typed)));
  if (found.length === 1) return describe(marks[found[0]], found[0]);
  map.highlight(found);
  detail.textContent = typed ? `${found.length || "No"} words on this map match.` : hint;
}

const map = new WordMap(document.getElementById("map"), describe);
map.show(marks);
document.getElementById("find").oninput = (event) => find(event.target.value.trim());
