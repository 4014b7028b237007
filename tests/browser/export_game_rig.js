// What the tests of exported games have in common.

import { setUp } from "./rig.js";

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
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  await download.saveAs(path);
}

export async function downloadSave(page, path) {
  await page
    .locator("#tools")
    .getByRole("button", { name: /Saves|Not saved/ })
    .click();
  await keepDownload(page, path, () => button(page, "Download the save").click());
}

export async function loadSave(page, path) {
  await button(page, "Saves").click();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    button(page, "Load a save").click(),
  ]);
  await chooser.setFiles(path);
}
