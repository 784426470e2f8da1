// The figures that a learner moves. Python draws each frame.
import { all, askFor, data, latest, onButtons, one, show } from "./common.js";

const FRAME = 45; // milliseconds between two frames of gradient descent
const SIDEWAYS = 12; // pixels that a finger must move across, since until then it may be scrolling

// A slider that runs along the x-axis also follows a finger or a mouse in the figure itself.
function followPointer(drawing, slider) {
  const left = Number(data(slider, "left"));
  const right = Number(data(slider, "right"));
  let pressedAt;
  let isDrag;

  function moveTo({ clientX }) {
    const area = one(".plot-area", drawing).getBoundingClientRect();
    slider.value = left + ((clientX - area.left) / area.width) * (right - left);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  drawing.classList.add("draggable");
  // The drawing holds the pointer, because each frame replaces all that is inside it.
  drawing.addEventListener("pointerdown", (event) => {
    if (event.button !== 0 || !event.target.closest(".plot-area")) return;
    drawing.setPointerCapture(event.pointerId);
    pressedAt = event.clientX;
    isDrag = event.pointerType !== "touch";
  });
  drawing.addEventListener("pointermove", (event) => {
    if (!drawing.hasPointerCapture(event.pointerId)) return;
    isDrag ||= Math.abs(event.clientX - pressedAt) > SIDEWAYS;
    if (isDrag) moveTo(event);
  });
  drawing.addEventListener("pointerup", (event) => drawing.hasPointerCapture(event.pointerId) && moveTo(event));
}

export function connectFigure(form) {
  const sliders = all("input", form);
  const output = one("output", form);
  let run = 0; // which descent may still move the sliders

  async function drawAt(values) {
    const reply = await askFor(output, { action: "figure", name: data(form, "name"), values });
    if (!show(output, reply.error ? reply : undefined)) return;
    show(one(".drawing", form), reply);
    show(one(".values", form), { html: reply.numbers });
  }

  const sliderValues = () => sliders.map((slider) => slider.valueAsNumber);
  const draw = latest(() => drawAt(sliderValues()));

  function showValue(slider) {
    slider.previousElementSibling.textContent = slider.value.replace("-", "−");
  }

  async function descend() {
    run += 1;
    const own = run;
    const reply = await askFor(output, { action: "descent", values: sliderValues() });
    if (reply.error) return show(output, reply);
    const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
    for (const values of isStill ? reply.frames.slice(-1) : reply.frames) {
      if (run !== own) return;
      sliders.forEach((slider, at) => (slider.value = values[at]));
      sliders.forEach(showValue);
      await Promise.all([drawAt(values), new Promise((resolve) => setTimeout(resolve, FRAME))]);
    }
  }

  sliders.forEach(showValue);
  for (const slider of all("[data-left]", form)) followPointer(one(".drawing", form), slider);
  onButtons(form, { descend });
  form.addEventListener("input", ({ target }) => {
    run += 1;
    showValue(target);
    draw();
  });
}
