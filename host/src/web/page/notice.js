// Says why the game cannot be played just now.

/** @import { ConnectionState } from "./connection.js" */
import { byId, makeElement } from "./dom.js";

const NOTICES = {
  lost: "The server has gone away. Your run is saved. Reconnecting as soon as it is back…",
  displaced: "The game is now being played in another tab.",
  finished: "Your run is saved, and the server has stopped. You can close this tab.",
};

/**
 * Shows the state of the connection, and returns whether that is news.
 * @param {ConnectionState} state
 * @param {() => void} reopen Takes the game back from another tab.
 */
export function showConnectionNotice(state, reopen) {
  const notice = byId("notice");
  // A server stops after a failure, and the failure is what the player needs to read.
  if (notice.className === state || (notice.className === "failed" && state === "lost")) {
    return false;
  }
  notice.className = state;
  byId("game").inert = state !== "playing";
  notice.replaceChildren();
  if (state !== "playing") notice.append(makeElement("p", "", NOTICES[state]));
  if (state === "displaced") {
    const button = makeElement("button", "", "Play here");
    notice.append(button);
    button.onclick = reopen;
    button.focus();
  }
  return true;
}

/** @param {string} reason */
export function showFailureNotice(reason) {
  byId("game").inert = true;
  byId("notice").className = "failed";
  byId("notice").replaceChildren(
    makeElement("p", "", "The game has stopped, and your last move is not saved."),
    makeElement("pre", "", reason),
    makeElement("p", "", "Start it again to go on from the move before."),
  );
}
