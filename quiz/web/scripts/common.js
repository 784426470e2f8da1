// What every part of the page's script uses: the settings, the handler, and a few tools.
import { connect } from "../backend.js";
import { backendSettings, lang } from "./language.js";

export const all = (selector, within = document) => [...within.querySelectorAll(selector)];
export const one = (selector, within = document) => within.querySelector(selector);
export const data = (form, name) => form.getAttribute(`data-${name}`); // a field may hide form.dataset

export const settings = JSON.parse(one("#_settings").textContent);
export const { words } = settings;
export const say = (key, details = {}) => words[key].replace(/\{(\w+)\}/g, (_, name) => details[name]);

const sendRequest = connect(backendSettings, words, (text, retry) => {
  one("#_status").textContent = text;
  one("#_retry").hidden = !retry;
  one("#_retry").onclick = () => {
    retry();
    dispatchEvent(new Event("retried"));
  };
});

export const ask = (request) => sendRequest({ ...request, lang });
ask.isReady = sendRequest.isReady;

// Show a reply, and return whether it was a success. With no reply, empty the place.
export function show(place, reply = { html: "" }) {
  if ("error" in reply) place.textContent = reply.error;
  else place.innerHTML = reply.html; // the handler escapes all that anyone typed
  if (reply.verdict) place.setAttribute("data-verdict", reply.verdict);
  else place.removeAttribute("data-verdict");
  return !reply.error;
}

// Ask for something that will be shown in a place. If Python is still loading, the place says so.
export function askFor(place, request) {
  if (!ask.isReady()) show(place, { error: words.waiting });
  return ask(request);
}

// Scroll only as far as is needed to show a reply.
export const reveal = (place) => place.scrollIntoView({ block: "nearest" });

export const isInView = (form) => !form.closest("main > section").hidden;

// While a job runs, further calls come down to one more run.
export function latest(job) {
  let running = false;
  let again = false;
  return async () => {
    again = true;
    if (running) return;
    running = true;
    while (again) {
      again = false;
      await job();
    }
    running = false;
  };
}

// A sandboxed frame submits no forms, so each button's value names an action for its click.
export function onButtons(within, actions) {
  within.addEventListener("submit", (event) => event.preventDefault());
  within.addEventListener("click", ({ target }) => actions[target.closest("button")?.value]?.());
}

// In Safari, the Enter that ends a Korean syllable is known only by its key code.
export const isEnter = (event) => event.key === "Enter" && !event.isComposing && event.keyCode !== 229;

// Ask a question, and resolve to the key of the chosen button, or to "" if it is dismissed.
// A sandboxed frame ignores confirm(), but it does show a dialog element.
export function choose(question, ...choices) {
  const dialog = document.createElement("dialog");
  dialog.setAttribute("aria-label", question);
  dialog.append(Object.assign(document.createElement("p"), { textContent: question }));
  for (const value of choices) {
    const onclick = () => dialog.close(value);
    dialog.append(Object.assign(document.createElement("button"), { value, textContent: words[value], onclick }));
  }
  document.body.append(dialog);
  dialog.showModal();
  dialog.lastChild.focus(); // the last choice is the one that changes nothing
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    }),
  );
}
