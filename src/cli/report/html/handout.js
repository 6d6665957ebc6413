// Checks a student's output against the answers on the page. Whatever they give is only ever set as text.
"use strict";

/**
 * A case: its answer as 0 or 1, its number of columns, its cells in reading order, the cells of a
 * right path, and the index of its caption.
 * @typedef {[number, number, string, number[], number]} Case
 * @typedef {{words: string[], ends: Record<string, string>, file: string, isCounted: boolean, isTerminated: boolean,
 *   captions: string[], cases: Case[]}} Test
 * @typedef {{answers: number[], spellings: string[], other: string | undefined}} Reading
 */

const CELL = 40;
const RADIUS = 15;
const MAX_OUTPUT = 4_000_000;
const MAX_QUOTED = 50;
const OTHER_WORDS = [["no", "yes"], ["false", "true"], ["0", "1"]];

/** @type {Record<string, string>} */
const WORDS = JSON.parse(document.body.dataset.words ?? "{}");

/**
 * @param {string} name of a message
 * @param {string} kind its class
 * @param {Record<string, string | number>} values
 */
function sentence(name, kind, values = {}) {
  const paragraph = document.createElement("p");
  paragraph.className = kind;
  for (const [index, piece] of WORDS[name].split("`").entries()) {
    const element = document.createElement(index % 2 === 1 ? "code" : "span");
    element.textContent = piece.replace(/%(\w+)%/g, (_, key) => String(values[key]).slice(0, MAX_QUOTED));
    paragraph.append(element);
  }
  return paragraph;
}

/**
 * @param {string[]} lines
 * @param {string[]} words for NO and YES
 * @param {boolean} areAlone whether an answer counts only on a line of its own
 * @returns {Reading}
 */
function read(lines, words, areAlone) {
  const [no, yes] = words.map((word) => word.replace(/[^\w ]/g, "\\$&"));
  const either = no.length > yes.length ? `${no}|${yes}` : `${yes}|${no}`;
  const pattern = new RegExp(areAlone ? `^(?:${either})$` : `\\b(?:${either})+\\b`, "gi");
  /** @type {Reading} */
  const reading = { answers: [], spellings: [], other: undefined };
  for (const line of lines) {
    for (const run of line.match(pattern) ?? []) {
      for (const word of run.match(new RegExp(either, "gi")) ?? []) {
        reading.answers.push(Number(word.toLowerCase() === words[1].toLowerCase()));
        reading.spellings.push(word);
      }
    }
    if (line.replace(pattern, "").trim() !== "") {
      reading.other ??= line;
    }
  }
  return reading;
}

/**
 * The first way of reading that gives an answer for each case, or else the one in the test's own words.
 * @param {string[]} lines
 * @param {Test} test
 */
function readLeniently(lines, test) {
  const readings = [test.words, ...OTHER_WORDS].flatMap((words) => [read(lines, words, true), read(lines, words, false)]);
  return readings.find((reading) => reading.answers.length === test.cases.length) ?? readings[1];
}

/**
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 * @param {(Element | string)[]} children
 */
function shape(name, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", name);
  for (const [key, value] of Object.entries(attributes)) {
    element.setAttribute(key, String(value));
  }
  element.append(...children);
  return element;
}

/**
 * @param {Case} maze
 * @param {Test} test
 */
function figure([, columns, cells, path, caption], test) {
  /** @param {number} cell */
  const centre = (cell) => [((cell % columns) + 0.5) * CELL, (Math.floor(cell / columns) + 0.5) * CELL];
  const [width, height] = [columns * CELL, (cells.length / columns) * CELL];
  const picture = shape("svg", { width, height, viewBox: `-1 -1 ${width + 2} ${height + 2}`, role: "img", "aria-label": cells });
  const labels = [];
  for (const [cell, letter] of [...cells].entries()) {
    const [x, y] = centre(cell);
    picture.append(shape("rect", { x: x - CELL / 2, y: y - CELL / 2, width: CELL, height: CELL, class: letter === "X" ? "wall" : "floor" }));
    if (letter in test.ends || path.includes(cell)) {
      const text = shape("text", { x, y }, test.ends[letter] ?? String(path.indexOf(cell)));
      labels.push(shape("g", { class: letter in test.ends ? "end" : "" }, shape("circle", { cx: x, cy: y, r: RADIUS }), text));
    }
  }
  picture.append(shape("polyline", { points: path.map(centre).join(" ") }), ...labels);
  const [whole, words] = [document.createElement("figure"), document.createElement("figcaption")];
  words.textContent = test.captions[caption];
  whole.append(picture, words);
  return whole;
}

/**
 * A valid input that holds just those cases of the whole one.
 * @param {string} input
 * @param {Test} test
 * @param {number} first
 * @param {number} last
 */
function part(input, test, first, last) {
  /** @param {number} index */
  const start = (index) => test.cases.slice(0, index).reduce((lines, [, columns, cells]) => lines + 1 + cells.length / columns, Number(test.isCounted));
  const lines = input.split("\n").slice(start(first), start(last + 1));
  return [...(test.isCounted ? [last + 1 - first] : []), ...lines, ...(test.isTerminated ? ["0 0 0"] : []), ""].join("\n");
}

/**
 * @param {HTMLElement} button
 * @param {string} text
 * @param {Test} test
 */
async function copyText(button, text, test) {
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = WORDS.copied;
  } catch {
    // The browser has refused. Selecting thousands of lines would freeze the page, so they are saved.
    saveText(test.file, text);
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
function saveText(name, text) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  link.download = name;
  link.click();
}

/**
 * Buttons that copy a case that goes wrong, alone and with all that it may need.
 * @param {string} input
 * @param {Test} test
 * @param {number} index
 */
function copiers(input, test, index) {
  /** @type {[string, number][]} */
  const choices = [["copyCase", index], ["copyEarlier", 0]];
  const buttons = document.createElement("p");
  for (const [name, first] of choices.slice(0, index > 0 ? 2 : 1)) {
    const button = document.createElement("button");
    button.textContent = WORDS[name];
    button.addEventListener("click", () => copyText(button, part(input, test, first, index), test));
    buttons.append(button, " ");
  }
  return index > 0 ? [buttons, sentence("alone", "quiet")] : [buttons];
}

/**
 * @param {string} input
 * @param {string} output
 * @param {Test} test
 * @returns {Element[]}
 */
function check(input, output, test) {
  if (output.trim() === "") {
    return [sentence("empty", "wrong")];
  }
  if (output.length > MAX_OUTPUT) {
    return [sentence("tooLarge", "wrong")];
  }
  // A judge skips blanks only at the end of a line, and at the end of the output.
  const lines = output.trimEnd().split("\n").map((line) => line.trimEnd());
  const { answers, spellings, other } = readLeniently(lines, test);
  const found = [];
  const misspelt = spellings.findIndex((word, index) => word !== test.words[answers[index]]);
  if (misspelt >= 0) {
    found.push(sentence("spelling", "wrong", { got: spellings[misspelt], wanted: test.words[answers[misspelt]] }));
  }
  if (other !== undefined) {
    found.push(sentence("extra", "wrong", { line: other }));
  } else if (lines.some((line, index) => line !== spellings[index])) {
    found.push(sentence("layout", "wrong"));
  }
  if (answers.length !== test.cases.length) {
    return [...found, sentence("count", "wrong", { answers: answers.length, cases: test.cases.length })];
  }

  const wrong = [...answers.keys()].filter((index) => answers[index] !== test.cases[index][0]);
  if (wrong.length === 0) {
    return [...found, sentence(found.length === 0 ? "right" : "apart", "good")];
  }
  /** @param {number} index */
  const openCells = (index) => test.cases[index][2].replaceAll("X", "").length;
  const [smallest] = [...wrong].sort((one, another) => openCells(one) - openCells(another));
  const values = { wrong: wrong.length, cases: test.cases.length, case: smallest + 1, got: spellings[smallest] };
  return [...found, sentence("wrong", "wrong", values), figure(test.cases[smallest], test), ...copiers(input, test, smallest)];
}

/** @param {HTMLElement} practice */
function setUp(practice) {
  /** @type {Test} */
  const test = JSON.parse(practice.dataset.test ?? "{}");
  const [input, output] = practice.querySelectorAll("textarea");
  const [copy, save] = practice.querySelectorAll("button");
  const [chooser] = practice.querySelectorAll("input");
  const show = () => practice.querySelector(".result")?.replaceChildren(...check(input.value, output.value, test));
  /** @param {File | undefined} file */
  const load = (file) => {
    // It goes by a byte order mark, so it reads what PowerShell saves.
    const reader = new FileReader();
    reader.addEventListener("load", () => {
      output.value = String(reader.result);
      show();
    });
    if (file !== undefined) {
      reader.readAsText(file.slice(0, 2 * MAX_OUTPUT + 4));
    }
  };

  output.addEventListener("input", show);
  output.addEventListener("dragover", (event) => event.preventDefault());
  output.addEventListener("drop", (event) => {
    if (event.dataTransfer?.files.length) {
      event.preventDefault();
      load(event.dataTransfer.files[0]);
    }
  });
  chooser.addEventListener("change", () => {
    load(chooser.files?.[0]);
    // The same file may be chosen again after the next run.
    chooser.value = "";
  });
  copy.addEventListener("click", () => copyText(copy, input.value, test));
  save.addEventListener("click", () => saveText(test.file, input.value));
}

document.querySelectorAll("details").forEach(setUp);
