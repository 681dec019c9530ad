// The GM's brushes: which hexes a stroke covers, and sending each stroke to the server.
import { on } from "./dom.js";

const NEXT_DOOR = 75; // a little more than lies between two neighbours' centres
const adjacent = (one, other) => Math.hypot(one.x - other.x, one.y - other.y) < NEXT_DOOR;
let sending = Promise.resolve();

export class Stroke {
  hexes = [];

  /** With the brush that is chosen now, if any. `map` has every hex that is drawn. */
  static begin(map) {
    const brush = map.element.parentNode.querySelector("#brushes [name=brush]:checked");
    return brush && new Stroke(map, brush);
  }

  constructor(map, { form, value, dataset }) {
    Object.assign(this, { map, form, brush: value, words: form.elements.words.value });
    this.kind = dataset.stroke === "area" ? form.elements.size.value : dataset.stroke;
  }

  reach(hex) {
    if (!hex || hex.name === this.last?.name) return;
    this.first ??= hex;
    this.last = hex;
    if (this.kind === "spot") this.hexes = [hex];
    else if (this.kind === "block") this.hexes = this.block();
    else if (this.kind === "path") this.lead(hex);
    else this.cover(this.kind === "wide" ? this.map.hexes.filter((other) => adjacent(hex, other)) : [hex]);
  }

  cover(hexes) {
    const covered = new Set(this.hexes.map(({ name }) => name));
    this.hexes.push(...hexes.filter(({ name }) => !covered.has(name)));
  }

  /** Going back rubs the path out, and a corner that was only clipped is left out of it. */
  lead(hex) {
    while (this.hexes.length > 1 && adjacent(this.hexes.at(-2), hex)) this.hexes.pop();
    if (this.hexes.at(-1)?.name !== hex.name) this.hexes.push(hex);
  }

  block() {
    const between = (hex, axis) => (hex[axis] - this.first[axis]) * (hex[axis] - this.last[axis]) <= 0;
    return this.map.hexes.filter((hex) => between(hex, "column") && between(hex, "row"));
  }

  /** Strokes go in turn, each with the brush that it was made with. */
  send() {
    const { form } = this;
    if (this.kind === "spot" || this.kind === "path") form.elements.words.value = "";
    const values = { hexes: this.hexes.map(({ name }) => name).join(" "), brush: this.brush, words: this.words };
    sending = sending.then(async () => {
      const fill = ({ formData }) => Object.entries(values).forEach((entry) => formData.set(...entry));
      form.addEventListener("formdata", fill);
      form.requestSubmit();
      form.removeEventListener("formdata", fill);
      while (form.hasAttribute("aria-busy")) await new Promise((resume) => setTimeout(resume, 20));
    });
    return sending;
  }
}

on("change", "#brushes [name=group]", (tab) => {
  const first = tab.closest(".group").querySelector("[name=brush]");
  for (const brush of tab.form.elements.brush) brush.checked = brush === first;
});

on("change", "#brushes :is([name=group], [name=brush])", ({ form }) => (form.elements.words.value = ""));

// Enter would send the form, with no stroke.
on("keydown", "#brushes input", (_, event) => event.key === "Enter" && event.preventDefault());
