// The figures that a learner moves. Python draws each frame.
import { all, askFor, data, latest, onButtons, one, show } from "./common.js";

const FRAME = 45; // milliseconds between two frames of gradient descent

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
  onButtons(form, { descend });
  form.addEventListener("input", ({ target }) => {
    run += 1;
    showValue(target);
    draw();
  });
}
