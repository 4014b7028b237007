// Writes pixels as a PNG file.

import { crc32, deflateSync } from "node:zlib";

const SIGNATURE = Buffer.from("89504e470d0a1a0a", "hex");

function chunk(type, data) {
  const body = Buffer.concat([Buffer.from(type), data]);
  const bytes = Buffer.alloc(body.length + 8);
  bytes.writeUInt32BE(data.length);
  body.copy(bytes, 4);
  bytes.writeUInt32BE(crc32(body), body.length + 4);
  return bytes;
}

/** `pixels` has four bytes for each: red, green, blue and alpha. */
export function encodePng(width, pixels) {
  const rowBytes = width * 4;
  // The last five bytes ask for eight bits a channel, with alpha, and no interlacing.
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 6, 0, 0, 0]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(pixels.length / rowBytes, 4);

  // Each row starts with the number of its filter, and 0 is none.
  const rows = [];
  for (let start = 0; start < pixels.length; start += rowBytes) {
    rows.push(Buffer.of(0), pixels.subarray(start, start + rowBytes));
  }
  return Buffer.concat([
    SIGNATURE,
    chunk("IHDR", header),
    chunk("IDAT", deflateSync(Buffer.concat(rows), { level: 9 })),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}
