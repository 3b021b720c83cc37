const SYSTEMS = {
  han: "Characters", tailo: "Tâi-lô", poj: "POJ", "tailo-number": "Tâi-lô, digits", "poj-number": "POJ, digits",
  zhuyin: "Zhuyin", tlpa: "TLPA", ipa: "IPA",
};
const CHOICES = {
  translations: "Other translations", readings: "Other readings", homophones: "Same sound in some accent", tones: "Other tones",
  meanings: "If Mandarin or English",
};
const LANGUAGES = { hokkien: "Hokkien", mandarin: "Mandarin", other: "Neither Hokkien nor Mandarin" };

const percent = (share) => (share > 0.995 ? "over 99%" : `${Math.round(share * 100)}%`);
const note = (...content) => element("p", { className: "note" }, ...content);
const written = (...content) => element("p", { lang: "zh-TW" }, ...content);
const definition = (term, ...content) => element("div", {}, element("dt", {}, term), element("dd", {}, ...content));
// A word is asked for by its characters too, since its sound alone may open a commoner one.
const openWord = ({ word, han }) => follow("word", /^\p{sc=Han}+$/u.test(han) && !/\p{sc=Han}/u.test(word) ? `${word}|${han}` : word);
const wordButton = (entry) => button("word", () => openWord(entry), ...wordWithHan(entry));
const spellingRows = (spellings, systems) => systems.map((system) => definition(SYSTEMS[system], legible(spellings[system])));
const map = new WordMap(byId("map"), (index) => index !== null && openWord(map.marks[index]));

function remark({ translates, composed, usual }) {
  if (translates) return [`“${translates}” was taken for Mandarin or English. This is its likeliest translation.`];
  if (composed) return ["The model has not seen this as one word, so its neighbours are a guess from its parts."];
  return usual ? ["The model counts this as the same word as ", ...wordWithHan(usual), "."] : [];
}

function showWord(answer) {
  byId("headword").replaceChildren(...wordWithHan({ word: answer.word, han: answer.han }));
  byId("word-spellings").replaceChildren(...spellingRows(answer.spellings, Object.keys(SYSTEMS).slice(2)));
  const meanings = [answer.english, answer.mandarin].filter(Boolean).join(" · ");
  byId("meaning").replaceChildren(...(meanings ? ["May mean ", element("b", { lang: "zh-TW" }, meanings), " (a model’s guess)"] : []));
  byId("remark").replaceChildren(...remark(answer));
  const choices = Object.keys(CHOICES).filter((kind) => answer.choices[kind]?.length);
  byId("choices").replaceChildren(...choices.map((kind) => definition(CHOICES[kind], ...answer.choices[kind].map(wordButton))));
  const rows = answer.neighbors.map((neighbor) => {
    const score = element("td", { className: "number" }, neighbor.score.toFixed(2));
    return element("tr", {}, element("td", {}, wordButton(neighbor)), element("td", { className: "note" }, neighbor.english), score);
  });
  byId("neighbors").replaceChildren(...rows);
  map.show(answer.marks);
}

// The texts may have a word that the model lacks, so lines can come with an error too.
function showLines({ lines, error }) {
  if (!lines || (error && !lines.total)) return byId("lines").replaceChildren();
  const items = lines.shown.map(({ left, text, right, place }) =>
    element("li", {}, written(legible(left), element("mark", {}, legible(text)), legible(right)), note(place)),
  );
  const uses = `${lines.total.toLocaleString("en")} ${lines.total === 1 ? "use" : "uses"} in the texts`;
  const heading = lines.total ? uses + (lines.total > items.length ? `: the first ${items.length}` : "") : "The texts do not have this word";
  byId("lines").replaceChildren(element("h3", {}, heading), element("ul", { className: "listed scrolls" }, ...items));
}

function chip(token, heaviest, ...content) {
  const className = `chip ${token.weight < 0 ? "against" : "for"}`;
  const made = token.word ? button(className, () => openWord(token), ...content) : element("span", { className }, ...content);
  made.style.setProperty("--strength", Math.abs(token.weight) / heaviest || 0);
  return made;
}

const heaviestOf = (tokens) => Math.max(...tokens.map((token) => Math.abs(token.weight)));

function showVerdict({ standing, label, probability, known, language }) {
  const chance = `${percent(probability)} likely`;
  const [headline, reason] = {
    sure: [label, chance],
    neutral: ["Neutral", `It takes no side (${chance}).`],
    unsure: ["Not sure", `The model only leans to ${label} (${chance}).`],
    foreign: ["No verdict", label === null ? "" : `The model can only guess at ${label}.`],
    unknown: ["No verdict", "The model knows none of these words."],
  }[standing];
  const hasWords = standing === "foreign" || language.name !== "other";
  const facts = [
    hasWords && definition("Language", LANGUAGES[language.name] + (language.probability < 0.8 ? ", but hard to tell" : "")),
    hasWords && label !== null && definition("Words that the model knows", `${Math.round(known * 100)}%`),
  ];
  const line = element("p", { className: standing }, element("b", {}, headline), " ", reason);
  byId("verdict").replaceChildren(line, element("dl", { className: "inline" }, ...facts.filter(Boolean)));
}

function showTopics({ topics }) {
  // No colours, since on this tab blue is for the text's label, even a negative one.
  const clause = ({ text, label }) => written(element("b", {}, label), " ", legible(text));
  const rows = topics.map(({ topic, clauses }) => definition(topic, ...clauses.map(clause)));
  byId("topics").replaceChildren(...(rows.length ? [element("h3", {}, "Topics"), element("dl", {}, ...rows)] : []));
}

function showProblems({ problems, more_problems: more }) {
  const items = problems.map(({ line, column, text, kind, suggestion }) => {
    const what = kind.replace("-", " ").replace(/^./, (letter) => letter.toUpperCase());
    const change = written(element("mark", {}, legible(text)), " → ", legible(suggestion));
    return element("li", {}, change, note(`${what} · line ${line}, column ${column}`));
  });
  const count = problems.length + more;
  const heading = `${count.toLocaleString("en")} spelling ${count === 1 ? "problem" : "problems"}${more ? `: the first ${items.length}` : ""}`;
  byId("problems").replaceChildren(...(count ? [element("h3", {}, heading), element("ul", { className: "listed scrolls" }, ...items)] : []));
}

function showText(answer) {
  const { label, deciding, tokens, spellings, more_tokens: more } = answer;
  showVerdict(answer);
  showTopics(answer);
  showProblems(answer);
  const strongest = heaviestOf([...deciding.for, ...deciding.against]);
  const decider = (word) => chip(word, strongest, ...wordWithHan(word));
  const sides = Object.entries({ For: deciding.for, Against: deciding.against }).filter(([, words]) => words.length);
  byId("deciding").replaceChildren(...sides.map(([side, words]) => definition(`${side} ${label}`, ...words.map(decider))));
  byId("spelled").hidden = !spellings;
  const standard = spellings && spellings.standard !== spellings.han ? [definition("Standard spelling", legible(spellings.standard))] : [];
  byId("text-spellings").replaceChildren(...standard, ...(spellings ? spellingRows(spellings, Object.keys(SYSTEMS).slice(0, 3)) : []));
  byId("more-spellings").replaceChildren(...(spellings ? spellingRows(spellings, Object.keys(SYSTEMS).slice(3)) : []));
  const heaviest = heaviestOf(tokens);
  const chips = tokens.map((token) => {
    if (!token.word && !token.weight) return element("span", {}, token.text);
    const gloss = token.word && spellings ? wordWithHan({ ...token, han: token.han === token.text ? "" : token.han }) : [];
    return chip(token, heaviest, legible(token.text), element("small", {}, ...gloss));
  });
  byId("tokens").replaceChildren(...chips);
  byId("legend").textContent = [
    more && `The last ${more.toLocaleString("en")} words and signs were read too, but are not shown.`,
    sides.length && `Blue words speak for ${label}, and orange ones against.`,
    answer.language.name === "mandarin" && "The readings are those of the same characters in Hokkien.",
    "Choose a word to look it up.",
  ].filter(Boolean).join(" ");
}

function showSearch({ results }) {
  const items = results.map(({ text, score, place, cells, whole, is_part: isPart, is_cut: isCut }) => {
    const facts = [`Match ${score.toFixed(2)}`, isPart ? `part of ${place}` : place, ...cells].join(" · ");
    const reader = button("word", () => follow("text", whole), isCut ? "Read from here" : "Read it");
    return element("li", {}, written(legible(text)), note(facts, " · ", reader));
  });
  byId("search-result").replaceChildren(...items);
}
