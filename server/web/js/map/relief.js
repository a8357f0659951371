/** Hills: a wash lit from the north-west, and hachures down the slopes. */

/** @import { Grid, Pen } from "./grid.js" */

import { scatter } from "./scatter.js";

const SAMPLES = 5;

/** @param {Pen} pen @param {Grid} grid */
export function paintRelief(pen, grid) {
  const levels = [...new Set(grid.board.height.join(""))].map(Number);
  const [low, high] = [Math.min(...levels), Math.max(...levels)];
  if (low === high) return;
  const field = new HeightField(grid);
  pen.drawImage(wash(field, low, high), 0, 0, field.columns / SAMPLES, field.rows / SAMPLES);
  hachure(pen, field);
}

/** The cells' levels, sampled finely and smoothed. */
class HeightField {
  /** @param {Grid} grid */
  constructor(grid) {
    this.columns = Math.ceil(grid.width * SAMPLES);
    this.rows = Math.ceil(grid.height * SAMPLES);
    this.values = this.sample((x, y) =>
      grid.level(grid.clamp(grid.cellAt((x + 0.5) / SAMPLES, (y + 0.5) / SAMPLES))),
    );
    for (let pass = 0; pass < 3; pass++) {
      this.blur(1, 0);
      this.blur(0, 1);
    }
  }

  /** @param {(x: number, y: number) => number} value */
  sample(value) {
    const values = new Float32Array(this.columns * this.rows);
    for (let y = 0; y < this.rows; y++) {
      for (let x = 0; x < this.columns; x++) values[y * this.columns + x] = value(x, y);
    }
    return values;
  }

  /** @param {number} dx @param {number} dy */
  blur(dx, dy) {
    this.values = this.sample((x, y) => {
      let sum = 0;
      for (let step = -2; step <= 2; step++) sum += this.at(x + step * dx, y + step * dy);
      return sum / 5;
    });
  }

  /** @param {number} x @param {number} y @returns {number} */
  at(x, y) {
    const column = Math.min(Math.max(x, 0), this.columns - 1);
    return this.values[Math.min(Math.max(y, 0), this.rows - 1) * this.columns + column];
  }

  /** Levels gained in one unit, eastward and southward. @param {number} x @param {number} y */
  slope(x, y) {
    return [
      ((this.at(x + 1, y) - this.at(x - 1, y)) * SAMPLES) / 2,
      ((this.at(x, y + 1) - this.at(x, y - 1)) * SAMPLES) / 2,
    ];
  }
}

/** @param {HeightField} field @param {number} low @param {number} high */
function wash(field, low, high) {
  const image = new ImageData(field.columns, field.rows);
  for (let y = 0; y < field.rows; y++) {
    for (let x = 0; x < field.columns; x++) {
      const [east, south] = field.slope(x, y);
      const shade = Math.tanh(-(east + south) * 0.9);
      const height = (field.at(x, y) - low) / Math.max(high - low, 3);
      const depth = Math.max(0, 0.04 + height * 0.24 + shade * (shade > 0 ? 0.26 : 0.14));
      const dark = Math.max(shade, 0);
      const colour = [176 - dark * 70, 134 - dark * 55, 66 - dark * 10, depth * 255];
      image.data.set(colour, (y * field.columns + x) * 4);
    }
  }
  const canvas = new OffscreenCanvas(field.columns, field.rows);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/** Strokes stand in rows along the contours. @param {Pen} pen @param {HeightField} field */
function hachure(pen, field) {
  const random = scatter([0, 0]);
  const rowsALevel = 3;
  pen.strokeStyle = "rgb(104 76 40 / 0.3)";
  pen.lineWidth = 0.016;
  for (let y = 0; y < field.rows; y++) {
    pen.beginPath();
    for (let x = 0; x < field.columns; x++) {
      const [east, south] = field.slope(x, y);
      const steepness = Math.hypot(east, south);
      if (steepness < 0.14) continue;
      const height = field.at(x, y) * rowsALevel;
      const toContour = (Math.floor(height) + 0.5 - height) / rowsALevel / steepness;
      if (Math.abs(toContour) > 0.5 / SAMPLES) continue;
      const [ux, uy] = [east / steepness, south / steepness];
      for (const aside of [-0.05, 0.05]) {
        const half = Math.min(0.13 / steepness, 0.2) * (0.75 + random() * 0.3);
        const px = (x + 0.5) / SAMPLES + ux * toContour - uy * aside;
        const py = (y + 0.5) / SAMPLES + uy * toContour + ux * aside;
        pen.moveTo(px - ux * half, py - uy * half);
        pen.lineTo(px + ux * half, py + uy * half);
      }
    }
    pen.stroke();
  }
}
