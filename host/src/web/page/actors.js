// Finds the actors of a replay's turn, and lists them as buttons.

/** @import { ActorRow, CellAppearance } from "./types.js" */
import { byId, makeElement, setVariable } from "./dom.js";

export const PLAYER_ID = 1;
const MAX_LISTED_ACTORS = 60;

/**
 * An actor keeps its button from turn to turn, so that the pointer stays over it during playback.
 * @type {Map<number, HTMLButtonElement>}
 */
const actorButtons = new Map();

/**
 * @param {ActorRow[]} actors
 * @param {number | null} wantedId
 */
export function findActor(actors, wantedId) {
  return actors.find((actor) => idOf(actor) === wantedId);
}

/** @param {ActorRow} actor */
export function idOf([id]) {
  return id;
}

/** @param {ActorRow} actor */
export function nameOf([id, name]) {
  return `${name} #${id}`;
}

/** @param {ActorRow} actor */
export function positionOf([, , pos]) {
  return pos;
}

/** @param {ActorRow[]} actors */
function nearestActors(actors) {
  const player = findActor(actors, PLAYER_ID);
  const [x, y] = player ? positionOf(player) : [0, 0];
  /** @param {ActorRow} actor */
  const distance = ([, , pos]) => Math.hypot(pos[0] - x, pos[1] - y);
  return actors.toSorted((a, b) => distance(a) - distance(b)).slice(0, MAX_LISTED_ACTORS);
}

/**
 * Lists the actors from the player outwards. Each is a button whose value is its id.
 * @param {ActorRow[]} actors
 * @param {number | null} selected
 * @param {(actor: ActorRow) => { appearance: CellAppearance, isSeen: boolean }} describe
 */
export function showActors(actors, selected, describe) {
  const list = byId("actors");
  const focused = document.activeElement;
  const nearest = nearestActors(actors);
  for (const [id, button] of actorButtons) {
    if (findActor(nearest, id)) continue;
    button.remove();
    actorButtons.delete(id);
  }

  for (const [n, actor] of nearest.entries()) {
    const [id, , , health] = actor;
    const { appearance, isSeen } = describe(actor);
    const [character, , ink] = appearance;
    const glyph = makeElement("b", "", character ?? "");
    setVariable(glyph, "ink", ink);
    const unseen = isSeen ? "" : makeElement("small", "", " unseen");
    const label = makeElement("span", "", nameOf(actor), unseen);

    const button = actorButtons.get(id) ?? makeElement("button", "");
    actorButtons.set(id, button);
    button.replaceChildren(glyph, label, makeElement("small", "", health.join("/")));
    button.value = String(id);
    button.ariaPressed = String(id === selected);
    if (list.children[n] !== button) list.insertBefore(button, list.children[n] ?? null);
  }
  // A button that is moved loses the focus.
  if (focused instanceof HTMLElement && list.contains(focused)) {
    focused.focus({ preventScroll: true });
  }
}
