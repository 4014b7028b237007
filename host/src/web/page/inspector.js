// Shows what a replay says about a turn: its marks, who is there, and what one of them decided.

/** @import { ActorRow, CellAppearance, Mark, Still } from "./types.js" */
import { byId, makeElement, setVariable } from "./dom.js";

export const PLAYER_ID = 1;
/** The most actors and marks that are listed. */
const MAX_LISTED = 60;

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
export function positionOf([, , pos]) {
  return pos;
}

/**
 * A list of terms, each with its meaning. One with no meaning is left out.
 * @param {[string, string | undefined][]} pairs
 */
function definitionList(pairs) {
  const list = makeElement("dl", "");
  for (const [term, meaning] of pairs) {
    if (meaning) list.append(makeElement("dt", "", term), makeElement("dd", "", meaning));
  }
  return list;
}

/**
 * @param {Mark[]} marks
 * @param {number | null} selected The selected actor, whose own marks come first.
 */
export function showMarks(marks, selected) {
  const sorted = marks.toSorted((a, b) => +(b.actor === selected) - +(a.actor === selected));
  const cards = sorted.slice(0, MAX_LISTED).map(({ kind, words, was, now }) => {
    const comparison = definitionList([
      ["Was", was],
      ["Now", now],
    ]);
    return makeElement(
      "div",
      `card ${kind}`,
      makeElement("h2", "", kind),
      makeElement("p", "", words),
      comparison,
    );
  });
  byId("marks").replaceChildren(...cards);
}

/**
 * @param {Still} still
 * @param {number | null} selected
 */
export function showDecisions(still, selected) {
  if (selected === null) {
    const advice = "Choose a monster, on the map or below, to see what it decided and thought.";
    byId("decisions").replaceChildren(makeElement("p", "advice", advice));
    return;
  }
  const [, name, pos, health, statuses, thought] = findActor(still.actors, selected) ?? [];
  const decisions = still.decisions.filter(([actor]) => actor === selected);
  const list = decisions.map(([, by, words]) =>
    makeElement("li", "", words, makeElement("small", "", by)),
  );
  const card = makeElement(
    "div",
    "card",
    makeElement("h2", "", `${name ?? "Not here:"} #${selected}`),
    list.length > 0
      ? makeElement("ol", "", ...list)
      : makeElement("p", "advice", "No decision in this turn."),
    definitionList([
      ["Thinks", thought],
      ["Health", health?.join(" of ")],
      ["Is", statuses?.join(", ")],
      ["At", pos?.join(", ")],
    ]),
  );
  byId("decisions").replaceChildren(card);
}

/**
 * Lists the actors from the player outwards. Each is a button whose value is its id.
 * @param {ActorRow[]} actors
 * @param {number | null} selected
 * @param {(actor: ActorRow) => { appearance: CellAppearance, isSeen: boolean }} describe
 */
export function showActors(actors, selected, describe) {
  const player = findActor(actors, PLAYER_ID);
  const [x, y] = player ? positionOf(player) : [0, 0];
  /** @param {ActorRow} actor */
  const distance = ([, , pos]) => Math.hypot(pos[0] - x, pos[1] - y);
  const nearest = actors.toSorted((a, b) => distance(a) - distance(b)).slice(0, MAX_LISTED);
  const list = byId("actors");
  const focused = document.activeElement;
  const focusedId = focused instanceof HTMLButtonElement && list.contains(focused) && focused.value;
  const buttons = nearest.map((actor) => {
    const [id, name, , health] = actor;
    const { appearance, isSeen } = describe(actor);
    const [character, , ink] = appearance;
    const glyph = makeElement("b", "", character ?? "");
    setVariable(glyph, "ink", ink);
    const label = makeElement(
      "span",
      "",
      `${name} #${id}`,
      isSeen ? "" : makeElement("small", "", " unseen"),
    );
    const button = makeElement(
      "button",
      "",
      glyph,
      label,
      makeElement("small", "", health.join("/")),
    );
    button.value = String(id);
    button.ariaPressed = String(id === selected);
    return button;
  });
  list.replaceChildren(...buttons);
  buttons.find((button) => button.value === focusedId)?.focus({ preventScroll: true });
}
