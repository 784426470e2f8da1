// The screen "Your work": the name, handing in, loading, starting afresh and clearing the computer.
import { all, ask, askFor, choose, data, onButtons, one, say, settings, show, words } from "./common.js";
import { allSources, exercises, keyOfCode, sourceOf, starterOf } from "./exercises.js";
import { attemptOf, entryFor, idOf, parts, sheetText } from "./record.js";
import { NAME, canUndo, clearForGood, holdsWork, owner, replaceEntries, startAfresh, store, stored, undo } from "./storage.js";

const MOST_BYTES = 1_000_001; // one more than the handler accepts, so that it can refuse the file
const SHEET_FILE = `${settings.set}.txt`;
const CODE_FILE = "mine.py";

const screen = one("#_hand_in");
const nameBox = one("#_name");
const notice = one("#_notice");
const ownName = () => (stored(NAME).draft ?? "").trim();

const tell = (text) => show(notice, { error: text });
const tellHandedIn = (text) => tell(settings.isHomework ? `${text} ${words.handed_in}` : text);

function offerToCopy(value, within = notice) {
  const box = Object.assign(document.createElement("textarea"), { value, rows: 8, readOnly: true });
  box.setAttribute("aria-label", words.copy_it);
  within.append(Object.assign(document.createElement("p"), { textContent: words.copy_it }), box);
}

// A frame may block a download, and cannot tell that it has, so there the text is shown as well.
function save(text, download, within) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download }).click();
  if (window.top !== window) offerToCopy(text, within);
}

const saveSheet = (within) => save(sheetText(), SHEET_FILE, within);

function mayHandIn() {
  const lacksName = settings.isHomework && !ownName();
  if (lacksName) nameBox.focus();
  tell(lacksName ? words.needs_name : "");
  return !lacksName;
}

function download() {
  if (!mayHandIn()) return;
  tellHandedIn(say("downloaded", { file: SHEET_FILE }));
  saveSheet();
}

async function copy() {
  if (!mayHandIn()) return;
  try {
    await navigator.clipboard.writeText(sheetText());
    tellHandedIn(words.copied);
  } catch {
    offerToCopy(sheetText());
  }
}

// Without Python the boxes are simply joined, which loses nothing and loads back.
async function downloadCode() {
  const sources = allSources();
  const reply = ask.isReady() ? await ask({ action: "code_file", sources }) : {};
  const boxes = Object.entries(sources).map(([name, source]) => `\n# ---- ${name} ----\n${source}`);
  tell(say("downloaded", { file: CODE_FILE }));
  save(reply.text ?? ["import math", ...boxes].join("\n"), CODE_FILE);
}

// Ask before deleting the work for good, and return whether it was deleted.
async function clearIfSure(question) {
  const chosen = choose(question, "download", "delete", "cancel");
  const button = one("dialog [value=download]");
  button.onclick = () => saveSheet(button.parentNode); // the question stays open
  if ((await chosen) !== "delete") return false;
  clearForGood();
  return true;
}

// A homework page shows no stored work until someone has claimed it.
export async function askWhoseWork() {
  while (settings.isHomework && holdsWork()) {
    const question = owner() ? say("whose", { name: owner() }) : words.whose_unnamed;
    const chosen = await choose(question, "mine", "not_mine");
    if (chosen === "mine") return;
    if (chosen === "not_mine") await clearIfSure(words.take_over);
  }
}

// Return the entries that a file holds, and how many things in the page they would replace.
function loadedEntries({ attempts = {}, sources = {}, name = "" }) {
  const entries = {};
  let replaced = 0;
  for (const form of parts.filter((each) => Object.hasOwn(attempts, idOf(each)))) {
    const loaded = attempts[idOf(form)];
    const { answer } = attemptOf(form);
    entries[data(form, "key")] = { ...loaded, ...entryFor(form, loaded.answer) };
    if (answer.trim() && answer.trim() !== loaded.answer) replaced += 1;
  }
  for (const [each, draft] of Object.entries(sources).filter(([each]) => exercises.has(each))) {
    if (sourceOf(each) === draft) continue;
    entries[keyOfCode(each)] = { draft };
    if (sourceOf(each) !== starterOf(each)) replaced += 1;
  }
  if (name) entries[NAME] = { draft: name };
  if (name && ownName() && name !== ownName()) replaced += 1;
  return { entries, replaced };
}

function base64Of(file) {
  const reader = new FileReader();
  reader.readAsDataURL(file.slice(0, MOST_BYTES));
  return new Promise((resolve) => (reader.onloadend = () => resolve(reader.result?.split(",")[1] ?? "")));
}

// Connect the screen, and return what redraws it from the storage.
export function connectYourWork(onReplaced) {
  const replacing = (action, key) => () => {
    action();
    onReplaced();
    tell(words[key]);
  };

  async function load({ target }) {
    const [file] = target.files;
    if (!file) return;
    const reply = await askFor(notice, { action: "load", file: file.name, content: await base64Of(file) });
    target.value = "";
    if (reply.error) return show(notice, reply);
    tell("");
    const { entries, replaced } = loadedEntries(reply);
    if (replaced && (await choose(say("replaces", { count: replaced }), "replace", "cancel")) !== "replace") return;
    replaceEntries(entries);
    onReplaced();
    show(notice, reply);
  }

  async function clear() {
    if (!(await clearIfSure(words.clear_sure))) return;
    onReplaced();
    tell(words.cleared);
  }

  // The notice moves to the card that is in use, so that it is seen.
  for (const card of all(".card", screen)) {
    for (const type of ["click", "change"]) {
      card.addEventListener(type, ({ target }) => target.matches("button, [type=file]") && card.append(notice), true);
    }
  }
  onButtons(screen, {
    download,
    copy,
    download_code: downloadCode,
    afresh: replacing(startAfresh, "started_afresh"),
    undo: replacing(undo, "undone"),
    clear,
  });
  one("input[type=file]", screen).addEventListener("change", load);
  nameBox.addEventListener("input", () => store(NAME, { draft: nameBox.value }));
  return {
    render() {
      const name = stored(NAME).draft ?? "";
      if (nameBox.value !== name) nameBox.value = name;
      one("[value=undo]", screen).hidden = !canUndo();
    },
    forget: () => tell(""),
  };
}
