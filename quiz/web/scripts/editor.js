// A text box that grows, numbers its lines, and shows a mark beside each. answers.css says how.
import { one } from "./common.js";

// Each key's label, and what it types.
const COMMON_KEYS = { "(": "(", ")": ")", "+": "+", "−": "-", "/": "/", "^": "^", "ln(": "ln(", "e^": "e^" };
const SHORT_KEYS = { ...COMMON_KEYS, "θ": "θ" };
const WORKING_KEYS = { ...COMMON_KEYS, "=": " = ", _: "_", "Σ": "sum_i ", "Π": "prod_i " };

const made = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

// This command, unlike setting the value, can be undone.
export function insert(box, text) {
  box.focus();
  document.execCommand("insertText", false, text);
}

// A phone hides these signs behind two taps. A real keyboard has them, so Tab passes them by.
function rowOfKeys(box) {
  const row = Object.assign(document.createElement("div"), { className: "keys" });
  for (const [label, text] of Object.entries(box.rows > 1 ? WORKING_KEYS : SHORT_KEYS)) {
    row.append(Object.assign(made("button", label), { type: "button", tabIndex: -1, onclick: () => insert(box, text) }));
  }
  row.addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
  return row;
}

// The lines before and after the edited ones keep their marks.
function carriedOver(marks, before, after) {
  const most = Math.min(before.length, after.length);
  let head = 0;
  let tail = 0;
  while (head < most && before[head] === after[head]) head += 1;
  while (head + tail < most && before.at(-1 - tail) === after.at(-1 - tail)) tail += 1;
  return after.map((_, at) => {
    if (at < head) return marks[at];
    return at >= after.length - tail ? marks[at + before.length - after.length] : undefined;
  });
}

function lineBehind(text, mark) {
  const line = document.createElement("div");
  line.append(made("span", text));
  if (mark) {
    line.setAttribute("data-mark", mark.mark);
    line.append(made("b", mark.sign));
    line.lastChild.append(made("i", ` ${mark.word}`));
  }
  return line;
}

// Return a form's editor. A form of options has none, and gets one that does nothing.
export function editorOf(form, hasKeys) {
  const box = one("textarea", form);
  if (!box) return { redraw() {}, setMarks() {} };
  if (hasKeys) box.parentNode.after(rowOfKeys(box));
  let lines = [];
  let marks = [];

  function draw() {
    one(".lines", form).replaceChildren(...lines.map((text, at) => lineBehind(text, marks[at])));
    box.scrollTop = 0;
  }

  return {
    redraw() {
      if (lines.length && lines.join("\n") === box.value) return;
      const edited = box.value.split("\n");
      marks = carriedOver(marks, lines, edited);
      lines = edited;
      draw();
    },
    setMarks(byNumber = {}) {
      marks = lines.map((_, at) => byNumber[at + 1]);
      draw();
    },
  };
}
