// Makes the theme's sprite sheet and its sprites.toml from the pictures in this folder.
//
// Run `node mods/tiles/art/build.js` after an edit.

import { readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { encodePng } from "./png.js";

const SOURCES = ["ground.txt", "things.txt", "creatures.txt"];
const TABLES = ["tile", "field", "item", "monster"];
/** The pixels along a side of a cell. A picture that is two smaller gets an outline. */
const SIDE = 12;
const COLUMNS = 16;

const CLEAR = [0, 0, 0, 0];
const OUTLINE = [8, 8, 14, 235];
const FIXED_COLORS = {
  k: "#14121c",
  w: "#f8f8f0",
  e: "#e0d8c0",
  f: "#f0b890",
  s: "#b8c0d0",
  S: "#646c80",
  b: "#a06c3c",
  B: "#60402c",
  r: "#e03c34",
  o: "#f08c28",
  y: "#f8dc58",
  g: "#78c850",
  G: "#347040",
  c: "#58b8e8",
};

/** The red, green, blue and alpha of a colour such as `#f08c28`. */
function parseColor(text) {
  return [...Buffer.from(text.slice(1), "hex"), 255];
}

/** The colour that is `share` of the way from one colour to another. */
function mix(from, to, share) {
  return from.map((value, channel) => Math.round(value + (to[channel] - value) * share));
}

/** The colour of each letter, for a thing whose own colour is `tint`. */
function palette(tint) {
  const colors = {
    ".": CLEAR,
    _: [0, 0, 0, 70],
    "-": [...tint.slice(0, 3), 60],
    "+": [...tint.slice(0, 3), 125],
    1: mix(tint, [255, 250, 230, 255], 0.3),
    2: tint,
    3: mix(tint, [16, 12, 40, 255], 0.45),
  };
  for (const [letter, color] of Object.entries(FIXED_COLORS)) colors[letter] = parseColor(color);
  return colors;
}

/** The pixels of one cell, in reading order. */
function paint(rows, tint, place) {
  const margin = (SIDE - rows.length) / 2;
  if (![0, 1].includes(margin) || rows.some((row) => row.length !== rows.length)) {
    throw new Error(`${place}: a picture must be ${SIDE} or ${SIDE - 2} letters square`);
  }
  const colors = palette(tint);
  const letterAt = (x, y) => rows[y - margin]?.[x - margin] ?? ".";
  const pixels = [];
  for (let y = 0; y < SIDE; y++) {
    for (let x = 0; x < SIDE; x++) {
      const letter = letterAt(x, y);
      if (!colors[letter]) throw new Error(`${place}: no colour has the letter ${letter}`);
      const beside =
        letterAt(x - 1, y) + letterAt(x + 1, y) + letterAt(x, y - 1) + letterAt(x, y + 1);
      const isOutline = margin > 0 && letter === "." && beside !== "....";
      pixels.push(isOutline ? OUTLINE : colors[letter]);
    }
  }
  return pixels;
}

/** Every thing that has a picture, by its table and its id. */
function readSprites() {
  const sprites = new Map();
  for (const source of SOURCES) {
    let rows = [];
    const lines = readFileSync(new URL(source, import.meta.url), "utf8").split(/\r?\n/);
    for (const [index, line] of lines.entries()) {
      const place = `${source}:${index + 1}`;
      const [table, id, tint, , groundId] = line.split(" ");
      if (line === "" || line.startsWith("#")) {
        rows = [];
      } else if (id === undefined) {
        rows.push(line);
      } else if (!TABLES.includes(table) || !/^#[0-9a-f]{6}$/.test(tint)) {
        throw new Error(`${place}: write a table, an id and a colour: item core:corpse #902828`);
      } else {
        let pixels = paint(rows, parseColor(tint), place);
        if (groundId) {
          const ground = sprites.get(`tile ${groundId}`);
          if (!ground) throw new Error(`${place}: the tile ${groundId} must be drawn before this`);
          pixels = pixels.map((pixel, n) => (pixel === CLEAR ? ground.pixels[n] : pixel));
        }
        sprites.set(`${table} ${id}`, { table, id, pixels });
      }
    }
  }
  return [...sprites.values()];
}

/** The contents of each file that is made, by its address. */
export function buildTheme() {
  const sprites = readSprites();
  const rows = Math.ceil(sprites.length / COLUMNS);
  const width = COLUMNS * SIDE;
  const sheet = Buffer.alloc(width * rows * SIDE * 4);
  const entries = Object.fromEntries(TABLES.map((table) => [table, ""]));
  for (const [index, { table, id, pixels }] of sprites.entries()) {
    const [column, row] = [index % COLUMNS, Math.floor(index / COLUMNS)];
    entries[table] += `"${id}" = [${column}, ${row}]\n`;
    for (const [n, pixel] of pixels.entries()) {
      const [x, y] = [column * SIDE + (n % SIDE), row * SIDE + Math.floor(n / SIDE)];
      sheet.set(pixel, (y * width + x) * 4);
    }
  }

  let toml = "# This file is made by ../art/build.js.\n";
  toml += `setting = "tiles:pictures"\n\n[sheet."sheet.png"]\ngrid = [${COLUMNS}, ${rows}]\n`;
  for (const table of TABLES) toml += `\n[sheet."sheet.png".${table}]\n${entries[table]}`;
  return [
    { file: new URL("../theme/sprites.toml", import.meta.url), bytes: Buffer.from(toml) },
    { file: new URL("../theme/sheet.png", import.meta.url), bytes: encodePng(width, sheet) },
  ];
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const { file, bytes } of buildTheme()) writeFileSync(file, bytes);
}
