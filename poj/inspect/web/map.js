const CONTROLS_HEIGHT = 42;
const MOST_ZOOM = 200;
const ZOOM_STEP = 1.6;
const LABEL_GAPS = [5, 12, 22, 34, 48, 64];
const FIRST_LABELS = 20;
const DOT_REACH = 12;
const PAPER_PIXEL_RATIO = 3;
const LABEL_DIRECTIONS = [0, 180, 90, 270, 30, 150, 330, 210, 60, 120, 300, 240].map((degrees) => [
  Math.cos((degrees * Math.PI) / 180),
  Math.sin((degrees * Math.PI) / 180),
]);

const clamp = (value, low, high) => Math.min(Math.max(value, low), high);
const overlap = (a, b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

// The box nearest a dot that lies inside the map and covers nothing, if there is one.
function freeBox(dot, { w, h }, taken, gaps, width, height) {
  const reach = gaps.at(-1);
  const around = { x: dot.x - w - reach, y: dot.y - h - reach, w: 2 * (w + reach), h: 2 * (h + reach) };
  const nearby = taken.filter((other) => overlap(around, other));
  for (const gap of gaps) {
    for (const [dx, dy] of LABEL_DIRECTIONS) {
      const side = Math.max(Math.abs(dx), Math.abs(dy));
      const x = dot.x + dx * gap + ((dx / side - 1) * w) / 2;
      const y = dot.y + dy * gap + ((dy / side - 1) * h) / 2;
      const box = { x, y, w, h };
      const inside = x >= 0 && y >= 0 && x + w <= width && y + h <= height;
      if (inside && !nearby.some((other) => overlap(box, other))) return box;
    }
  }
  return null;
}

// A map that zooms and pans. A label that has no room waits until zooming in makes some.
class WordMap {
  constructor(container, onChoose) {
    Object.assign(this, { container, onChoose, marks: [], marked: [], visible: [], waiting: [], zoom: 1, centre: [0.5, 0.5] });
    this.canvas = element("canvas", {
      onclick: (event) => event.detail < 2 && onChoose(this.dotAt(event)),
      onpointermove: (event) => this.canvas.classList.toggle("on-dot", this.dotAt(event) !== null),
    });
    this.layer = element("div");
    this.crowding = button("word", () => this.reveal());
    const control = (text, ariaLabel, factor) =>
      element("button", { type: "button", ariaLabel, onclick: () => this.step(factor) }, text);
    const buttons = [control("+", "Zoom in", ZOOM_STEP), control("−", "Zoom out", 1 / ZOOM_STEP), control("Reset", "Reset", 0)];
    container.append(this.canvas, element("div", { className: "controls" }, this.crowding, ...buttons), this.layer);
    Object.assign(container, { className: "map", tabIndex: 0, role: "group" });
    container.ariaLabel = "Map of words. Plus and minus zoom, and the arrow keys move.";
    watchGestures(this);
    new ResizeObserver(() => this.draw()).observe(container);
    addEventListener("beforeprint", () => this.fitPaper(true));
    addEventListener("afterprint", () => this.fitPaper(false));
  }

  fitPaper(isOnPaper) {
    this.container.classList.toggle("on-paper", isOnPaper);
    this.draw();
  }

  // The mark whose dot is nearest the pointer, if one is within a fingertip of it.
  dotAt({ offsetX: x, offsetY: y }) {
    const away = (index) => distance(this.dots[index], { x, y });
    return this.visible.filter((index) => away(index) <= DOT_REACH).sort((a, b) => away(a) - away(b))[0] ?? null;
  }

  show(marks) {
    Object.assign(this, { marks, marked: [], selected: null, sizes: null, zoom: 1 });
    this.labels = marks.map((mark, index) => {
      const label = button(mark.chosen ? "label chosen" : "label", () => this.onChoose(index), ...wordWithHan(mark));
      label.style.setProperty("--colour", mark.colour);
      return label;
    });
    this.layer.replaceChildren(...this.labels);
    this.draw();
  }

  // Highlight marks and label them before all others. A selected word that is in sight stays put.
  highlight(marked, selected = null) {
    Object.assign(this, { marked, selected });
    this.labels.forEach((label, index) => {
      label.classList.toggle("marked", marked.includes(index));
      label.ariaPressed = index === selected;
    });
    const [first] = marked;
    if (!marked.some((index) => !this.boxes.has(index))) return this.paint();
    if (this.boxes.has(first)) return this.draw([[first, this.boxes.get(first)]]);
    this.centre = [this.marks[first].x, this.marks[first].y];
    this.draw();
  }

  // The buttons close in on a word, since the middle of a map is often empty.
  step(factor) {
    const fromMiddle = (index) => Math.hypot(...this.offsetOf(index));
    const among = [this.marked, this.waiting].find((some) => some.some((index) => this.visible.includes(index)));
    const candidates = (among ?? this.visible).filter((index) => this.visible.includes(index));
    const target = among === this.marked ? candidates[0] : candidates.sort((a, b) => fromMiddle(a) - fromMiddle(b))[0];
    if (factor > 1 && target !== undefined) this.centre = [this.marks[target].x, this.marks[target].y];
    this.zoomBy(factor);
  }

  // Zoom in on the first word that has no label, until it has one.
  reveal() {
    const [index] = this.waiting;
    this.centre = [this.marks[index].x, this.marks[index].y];
    do this.zoomBy(ZOOM_STEP);
    while (!this.boxes.has(index) && this.zoom < MOST_ZOOM);
    this.container.focus();
  }

  zoomBy(factor) {
    this.zoom = clamp(this.zoom * factor, 1, MOST_ZOOM);
    this.draw();
  }

  // Zoom while the place that was under the window's point `from` moves to `to`.
  move(from, to, factor = 1) {
    const { left, top, width, height } = this.container.getBoundingClientRect();
    const offset = ({ x, y }) => [x - left - width / 2, y - top - (height - CONTROLS_HEIGHT) / 2];
    const held = this.scale().map((span, axis) => this.middle()[axis] + offset(from)[axis] / span);
    this.zoom = clamp(this.zoom * factor, 1, MOST_ZOOM);
    this.centre = this.scale().map((span, axis) => held[axis] - offset(to)[axis] / span);
    this.draw();
  }

  // The view keeps near the map, and closes in on `centre` as far as the zoom allows.
  middle() {
    return this.centre.map((value) => clamp(value, 0.5 / this.zoom ** 2, 1 - 0.5 / this.zoom ** 2));
  }

  scale() {
    const { clientWidth, clientHeight } = this.container;
    return [clientWidth * 0.84, clientHeight - CONTROLS_HEIGHT - 56].map((span) => Math.max(span, 1) * this.zoom);
  }

  offsetOf(index, scale = this.scale(), middle = this.middle()) {
    return [this.marks[index].x, this.marks[index].y].map((value, axis) => (value - middle[axis]) * scale[axis]);
  }

  draw(pinned = []) {
    const [width, height] = [this.container.clientWidth, this.container.clientHeight - CONTROLS_HEIGHT];
    if (!width || !this.marks.length) return;
    this.sizes ??= this.labels.map((label) => ({ w: label.offsetWidth + 1, h: label.offsetHeight + 1 }));
    const view = [this.scale(), this.middle()];
    this.dots = this.marks.map((_, index) => this.offsetOf(index, ...view)).map(([x, y]) => ({ x: x + width / 2, y: y + height / 2 }));
    const inView = (index) => overlap({ ...this.dots[index], w: 0, h: 0 }, { x: 0, y: 0, w: width, h: height });
    this.visible = [...new Set([...this.marked, ...this.dots.keys()])].filter(inView);
    this.boxes = this.placeLabels(this.visible, this.dots, width, height, pinned);
    this.labels.forEach((label, index) => {
      const box = this.boxes.get(index);
      label.style.visibility = box ? "" : "hidden";
      if (box) Object.assign(label.style, { left: `${box.x}px`, top: `${box.y}px` });
    });
    this.waiting = this.visible.filter((index) => !this.boxes.has(index));
    Object.assign(this.crowding, { hidden: !this.waiting.length, textContent: `Zoom in for ${this.waiting.length} more` });
    this.container.classList.toggle("zoomed", this.zoom > 1);
    this.paint();
  }

  placeLabels(visible, dots, width, height, pinned) {
    const covered = visible.map((index) => ({ x: dots[index].x - 3, y: dots[index].y - 3, w: 6, h: 6 }));
    const boxes = new Map(pinned);
    covered.push(...boxes.values());
    const place = (index, taken, gaps) => {
      const box = !boxes.has(index) && freeBox(dots[index], this.sizes[index], taken, gaps, width, height);
      if (!box) return;
      boxes.set(index, box);
      covered.push(box);
    };
    // In a crowd, the words that matter most may cover dots, though never other labels.
    for (const index of visible.slice(0, FIRST_LABELS)) {
      place(index, covered, LABEL_GAPS.slice(0, 4));
      place(index, [...boxes.values()], LABEL_GAPS);
    }
    // Labels that fit beside their dots go first, which leaves few long lines.
    for (const gaps of [LABEL_GAPS.slice(0, 2), LABEL_GAPS.slice(2)]) {
      for (const index of visible) place(index, covered, gaps);
    }
    return boxes;
  }

  paint() {
    const { clientWidth: width, clientHeight: height, classList } = this.container;
    const ratio = classList.contains("on-paper") ? PAPER_PIXEL_RATIO : devicePixelRatio;
    // The size is in pixels, as the labels' places are, so nothing can stretch one and not the other.
    Object.assign(this.canvas.style, { width: `${width}px`, height: `${height}px` });
    Object.assign(this.canvas, { width: width * ratio, height: height * ratio });
    const pen = this.canvas.getContext("2d");
    pen.scale(ratio, ratio);
    for (const index of this.visible) {
      const [{ x, y }, box, mark] = [this.dots[index], this.boxes.get(index), this.marks[index]];
      Object.assign(pen, { fillStyle: mark.colour, strokeStyle: mark.colour, globalAlpha: 0.35 });
      if (box) {
        pen.beginPath();
        pen.moveTo(x, y);
        pen.lineTo(clamp(x, box.x, box.x + box.w), clamp(y, box.y, box.y + box.h));
        pen.stroke();
        pen.globalAlpha = 1;
      }
      pen.beginPath();
      pen.arc(x, y, mark.chosen || index === this.selected ? 5 : 3, 0, 2 * Math.PI);
      pen.fill();
    }
  }
}
