// Tells the player of what concerns the browser and not the game, and moves files in and out.

import { makeElement } from "../../host/src/web/page/dom.js";

/** For how long the browser is given to start a download. */
const DOWNLOAD_MS = 60_000;

/** @typedef {Record<string, () => void>} Choices What each button does, by its label. */

/**
 * Shows a text and some buttons, in place of any that are shown already.
 * @param {string} text
 * @param {Choices} choices
 * @param {boolean} canBeClosed Whether Escape may close it with nothing chosen.
 */
export function showDialog(text, choices, canBeClosed = true) {
  document.querySelector("dialog.platform")?.remove();
  const dialog = makeElement("dialog", "platform", makeElement("p", "", text));
  for (const [label, choose] of Object.entries(choices)) {
    const button = makeElement("button", "", label);
    button.onclick = () => {
      closeDialog(dialog);
      choose();
    };
    dialog.append(button);
  }
  // A key that was held down as it opened must not answer it.
  dialog.onkeydown = (event) => {
    if (event.repeat) event.preventDefault();
  };
  dialog.onclose = () => {
    if (canBeClosed) closeDialog(dialog);
    else if (dialog.isConnected) dialog.showModal();
  };
  document.body.append(dialog);
  dialog.showModal();
}

/** @param {HTMLDialogElement} dialog */
function closeDialog(dialog) {
  dialog.remove();
  document.getElementById("game")?.focus();
}

/**
 * @param {string} name
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
export function downloadFile(name, bytes) {
  const link = makeElement("a", "");
  link.href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

/**
 * Makes a hidden input, a click on which asks the player for a file.
 * @param {(file: File) => void} onChosen
 */
export function makeFileInput(onChosen) {
  const input = makeElement("input", "");
  input.type = "file";
  input.hidden = true;
  input.onchange = () => {
    if (input.files?.[0]) onChosen(input.files[0]);
    input.value = "";
  };
  return input;
}
