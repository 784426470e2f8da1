// A box for an answer, with its reading, its mark and its help.
import { all, ask, askFor, isEnter, latest, onButtons, one, reveal, show, words } from "./common.js";
import { editorOf } from "./editor.js";
import { idOf } from "./record.js";

const typed = (form) => one("textarea, input:checked", form)?.value ?? "";

function fill(form, text) {
  for (const box of all("textarea", form)) box.value = text;
  for (const option of all("input", form)) option.checked = option.value === text;
}

// `owner` says how the box for the answer that counts differs from the one for practice.
export function connectBox(form, owner) {
  const [output, reading, help] = ["output", ".reading", ".help"].map((each) => one(each, form));
  const editor = editorOf(form, true);
  const about = (action, more) => ({ action, part: idOf(form), practice: owner.isPractice, ...more });
  let marked = null; // the text that the mark in view, or the one on its way, was asked for
  let shown = "";
  let hints = 0;
  let hinted = null; // the text that the hint in view was asked for

  const preview = latest(async () => {
    const answer = typed(form);
    const reply = await ask(about("read", { answer }));
    if (typed(form) === answer) show(reading, reply.error ? undefined : reply);
  });

  async function mark() {
    const answer = typed(form);
    marked = answer;
    const reply = await askFor(output, { part: idOf(form), answer, ...owner.checking() });
    if (marked !== answer) return;
    editor.setMarks(reply.lines);
    if (show(output, reply)) owner.checked(answer, reply);
    else marked = null; // so that it can be asked for again
    if (!reading.hasChildNodes()) preview();
  }

  async function check() {
    await mark();
    if (isHintSpent()) show(help);
    reveal(output);
  }

  // A hint on working is about its lines as they were. Any other holds until the answer is right.
  function isHintSpent() {
    if (hinted === null) return false;
    const hasMovedOn = Boolean(one(".working", form)) && hinted !== typed(form);
    return hasMovedOn || output.getAttribute("data-verdict") === "correct";
  }

  // A verdict goes as soon as the text changes. The marks of untouched lines stay.
  function showText(text) {
    if (typed(form) !== text) {
      fill(form, text);
      show(reading);
      editor.setMarks();
    }
    editor.redraw();
    const isSame = marked === text || (marked === null && shown === text);
    shown = text;
    if (isSame) return;
    marked = null;
    show(output);
  }

  function showHelp(reply) {
    show(help, reply);
    reveal(help);
  }

  // The attempt ends only once there is something to show.
  async function endAndShow(html) {
    if (!(await owner.end())) return;
    if (typed(form)) await mark();
    hinted = null;
    showHelp({ html });
    help.focus({ preventScroll: true }); // the button that had the focus may have gone
  }

  const askForHint = () => askFor(help, about("hint", { answer: typed(form), count: hints }));

  async function hint() {
    hints += 1;
    hinted = typed(form);
    showHelp(await askForHint());
  }

  async function line() {
    const reply = await askForHint();
    if (reply.line) await endAndShow(reply.line);
    else showHelp(reply);
  }

  async function solution() {
    const reply = await askFor(help, about("solution"));
    if (reply.error) return showHelp(reply);
    if (help.textContent === words.waiting) show(help);
    await endAndShow(reply.html);
  }

  onButtons(form, { check, hint, line, solution, ...owner.actions });
  form.addEventListener("input", () => {
    owner.edited(typed(form));
    preview();
  });
  form.addEventListener("keydown", (event) => {
    const isOneLine = event.target.rows === 1 || event.target.type === "radio";
    const sends = event.ctrlKey || event.metaKey || (isOneLine && !event.shiftKey);
    if (!isEnter(event) || !sends) return;
    event.preventDefault();
    check();
  });
  return {
    showText,
    showMark: () => marked === null && mark(),
    forget() {
      hints = 0;
      hinted = null;
      marked = null;
      editor.setMarks();
      for (const place of [output, reading, help]) show(place);
    },
  };
}
