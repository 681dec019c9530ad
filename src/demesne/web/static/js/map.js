// A hex map under the fingers, the mouse or the keys. The server draws it; this moves it and marks hexes.
import { Camera } from "./camera.js";
import { all, whenDrawn } from "./dom.js";
import { announce } from "./notices.js";
import { choose, openPanel } from "./panel.js";

const SVG = "http://www.w3.org/2000/svg";
const RADIUS = 40;
const OUTLINE = "M35 0 17.5 30.5h-35L-35 0l17.5-30.5h35z";
const BIG_ENOUGH_TO_TAP = 0.75; // a hex is then 52 px high
const SLIP = 6; // px that a tap may move
const RIGHT_BUTTON = 2;
const STEPS = { ArrowUp: [0, -70], ArrowDown: [0, 70], ArrowLeft: [-60, 0], ArrowRight: [60, 0] };
const ZOOMS = { "+": 1.5, "=": 1.5, "-": 0.67 };

class HexMap {
  pointers = new Map();
  stroke = new Set();

  constructor(element) {
    this.element = element;
    this.viewport = element.querySelector(".viewport");
    this.camera = new Camera(this.viewport);
    this.survey();
    const lit = this.named(element.dataset.chosen || element.dataset.lit);
    const held = this.hexes.filter((hex) => hex.shape.classList.contains("held"));
    const known = this.hexes.filter((hex) => hex.shape.classList.contains("known"));
    this.home = [lit, held, known, this.hexes].find((hexes) => hexes.length);
    const small = matchMedia("(pointer: coarse), (width < 48rem)").matches;
    this.camera.frame(this.home, small ? BIG_ENOUGH_TO_TAP : 0.35);

    const { viewport } = this;
    viewport.addEventListener("pointerdown", (event) => this.press(event));
    viewport.addEventListener("pointermove", (event) => this.drag(event));
    viewport.addEventListener("pointerup", (event) => this.lift(event));
    viewport.addEventListener("pointercancel", (event) => this.pointers.delete(event.pointerId));
    viewport.addEventListener("keydown", (event) => this.key(event));
    viewport.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.camera.zoom(Math.exp(-event.deltaY / 400), event);
    });
    for (const button of all("[data-zoom]", element)) {
      const factor = Number(button.dataset.zoom);
      button.addEventListener("click", () => (factor ? this.camera.zoom(factor) : this.camera.frame(this.hexes)));
    }
  }

  survey() {
    this.hexes = all("[data-hex]", this.element).map((shape) => {
      const [x, y] = shape.getAttribute("transform").match(/-?\d+/g).map(Number);
      return { name: shape.dataset.hex, shape, x, y };
    });
  }

  named(names = "") {
    const wanted = new Set(names.split(" "));
    return this.hexes.filter((hex) => wanted.has(hex.name));
  }

  nearest({ x, y }) {
    const far = (hex) => Math.hypot(hex.x - x, hex.y - y);
    return this.hexes.reduce((best, hex) => (far(hex) < far(best) ? hex : best));
  }

  under(pointer) {
    const point = this.camera.under(pointer);
    const hex = this.nearest(point);
    return Math.hypot(hex.x - point.x, hex.y - point.y) <= RADIUS ? hex : null;
  }

  /** The GM's form, while a brush is chosen. */
  get brushes() {
    const form = this.element.parentNode.querySelector("#brushes");
    return form?.elements.brush.value ? form : null;
  }

  press(event) {
    if (event.button === RIGHT_BUTTON) return;
    this.viewport.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, event);
    this.tap = this.pointers.size === 1 ? event : null;
    this.painting = Boolean(this.tap && this.brushes) && !event.shiftKey && !event.button;
    this.stroke.clear();
    if (this.painting) this.daub(this.under(event));
  }

  drag(event) {
    const before = this.pointers.get(event.pointerId);
    if (!before) return;
    const other = [...this.pointers.values()].find((pointer) => pointer !== before);
    this.pointers.set(event.pointerId, event);
    if (this.tap && apart(this.tap, event) > SLIP) this.tap = null;
    if (this.painting) return this.daub(this.under(event));
    if (other) this.camera.zoom(apart(other, event) / (apart(other, before) || 1), other);
    const share = other ? 0.5 : 1;
    if (!this.tap) this.camera.pan(share * (event.clientX - before.clientX), share * (event.clientY - before.clientY));
  }

  lift(event) {
    if (!this.pointers.delete(event.pointerId)) return;
    if (this.painting) this.paint();
    else if (this.tap) this.pick(this.under(event));
  }

  key(event) {
    const [hex] = this.named(this.cursor);
    if (event.key in STEPS) {
      const [across, down] = STEPS[event.key];
      // Left and right keep to the row, although every second column sits lower.
      const slant = hex && across ? ((hex.x / 60) % 2 ? 35 : -35) : 0;
      const next = hex ? this.nearest({ x: hex.x + across, y: hex.y + down + slant }) : this.home[0];
      this.cursor = next.name;
      this.camera.bringIntoView(next);
      this.mark();
      announce(next.shape.querySelector("title").textContent);
    } else if (event.key in ZOOMS) {
      this.camera.zoom(ZOOMS[event.key]);
    } else if (event.key === "Enter" || event.key === " ") {
      this.daub(this.brushes && hex);
      if (this.brushes) this.paint();
      else this.pick(hex);
    } else return;
    event.preventDefault();
  }

  pick(hex) {
    if (!hex) return;
    this.cursor = hex.name;
    const { hexesAt } = this.element.dataset;
    if (hexesAt) openPanel(hexesAt.replace(/\/_(?=$|\?)/, `/${encodeURIComponent(hex.name)}`));
    else choose(this.element, hex.name);
    this.mark();
  }

  daub(hex) {
    if (!hex || this.stroke.has(hex.name)) return;
    this.stroke.add(hex.name);
    this.mark();
  }

  async paint() {
    const [brushes, hexes] = [this.brushes, [...this.stroke].join(" ")];
    this.painting = false;
    this.stroke.clear();
    if (!hexes) return;
    // The stroke before may still be drying.
    while (brushes.hasAttribute("aria-busy")) await new Promise(requestAnimationFrame);
    brushes.elements.hexes.value = hexes;
    brushes.requestSubmit();
  }

  /** Rings lie in a group of their own above the hexes, so that no neighbour covers them. */
  mark() {
    const { lit, drafted, chosen } = this.element.dataset;
    const rings = document.createElementNS(SVG, "g");
    rings.classList.add("rings");
    const kinds = { lit, drafted, painted: [...this.stroke].join(" "), chosen: this.cursor ?? chosen };
    for (const [kind, names] of Object.entries(kinds)) {
      for (const { x, y } of this.named(names)) {
        const ring = rings.appendChild(document.createElementNS(SVG, "path"));
        ring.setAttribute("d", OUTLINE);
        ring.setAttribute("transform", `translate(${x} ${y})`);
        ring.classList.add(kind);
      }
    }
    this.element.querySelector(".rings")?.remove();
    this.element.querySelector(".hexmap").append(rings);
  }

  redrawn() {
    this.survey();
    if (this.element.dataset.chosen) this.cursor = this.element.dataset.chosen;
    this.camera.apply();
    this.mark();
  }
}

const apart = (one, other) => Math.hypot(one.clientX - other.clientX, one.clientY - other.clientY);
const maps = new WeakMap();

whenDrawn(() => {
  for (const element of all(".map").filter((each) => each.checkVisibility())) {
    if (!maps.has(element)) maps.set(element, new HexMap(element));
    maps.get(element).redrawn();
  }
});
