// What the tests of exported games have in common.

import { writeFileSync } from "node:fs";
import { IS_FIREFOX, setUp } from "./rig.js";

/** As `setUp`, and `requests` lists whatever a page asks for besides its own file and worker. */
export async function exporting(t, browser, files = {}) {
  const rig = await setUp(t, browser, files);
  const requests = [];
  rig.context.on("request", (request) => {
    if (!/^(file:.*\.html|blob:|data:)/.test(request.url())) requests.push(request.url());
  });
  return { ...rig, requests };
}

export async function turnOf(page) {
  return Number(await page.getAttribute("main", "data-turn"));
}

export function button(page, name) {
  return page.getByRole("button", { name, exact: true });
}

/** Keeps the file that `act` makes the page hand over. */
export async function keepDownload(page, path, act) {
  if (IS_FIREFOX) return keepLinkedFile(page, path, act);
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  await download.saveAs(path);
}

/** Firefox ESR does not tell its driver of downloads, so this takes the file on its way out. */
async function keepLinkedFile(page, path, act) {
  await page.evaluate(() => {
    window.linked = new Promise((resolve) => {
      URL.createObjectURL = (blob) => (resolve(blob.arrayBuffer()), "");
      HTMLAnchorElement.prototype.click = () => {};
    });
  });
  await act();
  const bytes = await page.evaluate(async () => new Uint8Array(await window.linked).join());
  writeFileSync(path, Uint8Array.from(bytes.split(",")));
}

export async function downloadSave(page, path) {
  await page
    .locator("#tools")
    .getByRole("button", { name: /Saves|Not saved/ })
    .click();
  await keepDownload(page, path, () => button(page, "Download the save").click());
}

export async function loadSave(page, path) {
  if (IS_FIREFOX) return page.setInputFiles("input[type=file]", path);
  await button(page, "Saves").click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Load a save").click(),
  ]);
  await chooser.setFiles(path);
}
