"use strict";

const byId = (id) => document.getElementById(id);

// Strings become text nodes, so that nothing a user wrote is ever parsed as markup.
function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// After the first click of two, something else may lie under the pointer.
function button(className, action, ...content) {
  const onclick = (event) => event.detail < 2 && action();
  return element("button", { type: "button", className, onclick }, ...content);
}

// Fonts draw the eighth tone of i much like its dot, so the style sheet lengthens the stroke.
function legible(text) {
  const parts = text.split(/(i\u030d)/).map((part, at) => (at % 2 ? element("span", { className: "eighth" }, part) : part));
  return element("span", {}, ...parts);
}

function drawn(character) {
  const canvas = element("canvas", { width: 16, height: 16 });
  canvas.getContext("2d").fillText(character, 0, 12);
  return canvas.toDataURL();
}

// Few fonts have characters as rare as 𪜶, and the word alone is better than a box beside it.
const isDrawable = (han) => [...han].every((one) => one.length === 1 || drawn(one) !== drawn("\u{10fffe}"));

// A lemma such as hōo|雨 is shown by its reading, with its characters beside it.
function wordWithHan({ word, han, reading = word.replace(/\|\p{sc=Han}+/gu, ""), composed, gloss }) {
  const characters = han && han !== reading && isDrawable(han) ? [" ", element("span", { className: "han", lang: "zh-TW" }, han)] : [];
  const meaning = gloss ? [" ", element("span", { className: "gloss" }, `‘${gloss}’`)] : [];
  return [legible(reading), ...characters, ...meaning, ...(composed ? [" (composed)"] : [])];
}
