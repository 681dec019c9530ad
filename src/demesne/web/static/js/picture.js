// Lining the map's picture up: a touch on it fills in the pixel of one hex, and then of the other.
import { all, on, whenDrawn } from "./dom.js";

const CLOSEST = 12;
let zoom = 1;

on("click", ".line-up svg[role=img]", (picture, event) => {
  const { elements } = picture.closest("form");
  const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(picture.getScreenCTM().inverse());
  const which = elements.picking.value;
  elements[`${which}.x`].value = Math.round(x);
  elements[`${which}.y`].value = Math.round(y);
  elements.picking.value = which === "first" ? "second" : "first";
  draw();
});

on("click", "[data-closer]", (button) => {
  const frame = document.querySelector(".line-up .frame");
  const before = zoom;
  const [x, y] = [frame.scrollLeft + frame.clientWidth / 2, frame.scrollTop + frame.clientHeight / 2];
  zoom = Math.min(CLOSEST, Math.max(1, zoom * button.dataset.closer));
  draw();
  frame.scrollTo((x * zoom) / before - frame.clientWidth / 2, (y * zoom) / before - frame.clientHeight / 2);
});

function draw() {
  const form = document.querySelector(".line-up");
  if (!form) return;
  const [frame, picture] = [form.querySelector(".frame"), form.querySelector("svg[role=img]")];
  const { width, height } = picture.viewBox.baseVal;
  const tallest = parseFloat(getComputedStyle(frame).maxHeight);
  const scale = zoom * Math.min(frame.offsetWidth / width, tallest / height);
  picture.style.width = `${Math.floor(width * scale)}px`;
  for (const pin of all("[data-pin]", form)) {
    const [x, y] = ["x", "y"].map((axis) => parseInt(form.elements[`${pin.dataset.pin}.${axis}`].value));
    pin.setAttribute("visibility", Number.isNaN(x + y) ? "hidden" : "visible");
    pin.setAttribute("transform", `translate(${x || 0} ${y || 0}) scale(${1 / scale})`);
  }
}

on("input", ".line-up", draw);
addEventListener("resize", draw);
whenDrawn(draw);
