const CLOSEST = 3;
const TOO_SMALL_TO_READ = 0.33;
const AT_REST_MS = 200;
const SURROUNDINGS = 240; // a ring of hexes on either side

function extent(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return { middle: (low + high) / 2, length: high - low + SURROUNDINGS };
}

/** The middle of a window, moved to keep it within a span. */
function within(middle, start, length, window) {
  const half = Math.min(window, length) / 2;
  return Math.min(start + length - half, Math.max(start + half, middle));
}

/** Pans and zooms a map. It moves one layer with a transform, so the number of hexes makes no difference. */
export class Camera {
  x = 0;
  y = 0;
  scale = 1;

  constructor(viewport) {
    this.viewport = viewport;
    this.canvas = viewport.querySelector(".canvas");
  }

  get box() {
    return this.canvas.firstElementChild.viewBox.baseVal;
  }

  /** Shows these points, never smaller than `least`, and with as little as may be of what lies off the map. */
  frame(points, least = 0) {
    const [across, down] = [extent(points.map(({ x }) => x)), extent(points.map(({ y }) => y))];
    const { clientWidth, clientHeight } = this.viewport;
    const { x, y, width, height } = this.box;
    this.scale = Math.max(least, Math.min(1, clientWidth / across.length, clientHeight / down.length));
    this.centreOn({
      x: within(across.middle, x, width, clientWidth / this.scale),
      y: within(down.middle, y, height, clientHeight / this.scale),
    });
    // Between far hexes there is nothing to see.
    if (!points.some((point) => this.shows(point))) this.centreOn(points[0]);
  }

  centreOn({ x, y }) {
    this.x = this.viewport.clientWidth / 2 - x * this.scale;
    this.y = this.viewport.clientHeight / 2 - y * this.scale;
    this.apply();
  }

  shows(point) {
    const [x, y] = [this.x + point.x * this.scale, this.y + point.y * this.scale];
    const { clientWidth, clientHeight } = this.viewport;
    return x >= 30 && y >= 30 && x <= clientWidth - 30 && y <= clientHeight - 30;
  }

  bringIntoView(point) {
    if (!this.shows(point)) this.centreOn(point);
  }

  /** The point of the map under a pointer. */
  under({ clientX, clientY }) {
    const { left, top } = this.viewport.getBoundingClientRect();
    return { x: (clientX - left - this.x) / this.scale, y: (clientY - top - this.y) / this.scale };
  }

  pan(across, down) {
    this.x += across;
    this.y += down;
    this.move();
  }

  /** About a pointer, or else the middle. */
  zoom(factor, pointer) {
    const { left, top, width, height } = this.viewport.getBoundingClientRect();
    const fixed = this.under(pointer ?? { clientX: left + width / 2, clientY: top + height / 2 });
    const furthest = Math.min(0.5, width / this.box.width, height / this.box.height) * 0.8;
    const scale = Math.min(CLOSEST, Math.max(furthest, this.scale * factor));
    this.x += fixed.x * (this.scale - scale);
    this.y += fixed.y * (this.scale - scale);
    this.scale = scale;
    this.move();
  }

  /** While it moves, the map is a picture that the graphics card slides. At rest it is drawn sharp again. */
  move() {
    clearTimeout(this.resting);
    this.resting = setTimeout(() => {
      this.resting = null;
      this.apply();
    }, AT_REST_MS);
    this.apply();
  }

  apply() {
    const { x, y, width, height } = this.box;
    const [across, down] = [this.viewport.clientWidth / 2, this.viewport.clientHeight / 2];
    // The middle of the viewport stays on the map, so that it cannot be lost.
    this.x = Math.min(across - x * this.scale, Math.max(across - (x + width) * this.scale, this.x));
    this.y = Math.min(down - y * this.scale, Math.max(down - (y + height) * this.scale, this.y));
    this.canvas.style.width = `${width}px`;
    this.canvas.style.transform = `translate(${this.x}px, ${this.y}px) scale(${this.scale}) translate(${x}px, ${y}px)`;
    this.canvas.classList.toggle("moving", Boolean(this.resting));
    if (!this.resting) this.canvas.classList.toggle("far", this.scale < TOO_SMALL_TO_READ);
  }
}
