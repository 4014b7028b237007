// What a replay says about a turn: its marks, who is there, and what one of them decided.

/** @import { Figure, Look, Mark, Still } from "./types.js" */
import { byId, make, setVariable } from "./dom.js";

export const PLAYER = 1;
/** The most actors and marks that are listed. */
const LISTED = 60;

/**
 * A list of terms, each with its meaning. One with no meaning is left out.
 * @param {[string, string | undefined][]} pairs
 */
function facts(pairs) {
  const each = pairs.flatMap(([term, it]) =>
    it ? [make("dt", "", term), make("dd", "", it)] : [],
  );
  return make("dl", "", ...each);
}

/**
 * @param {Mark[]} marks
 * @param {number | null} selected Its own marks come first.
 */
export function showMarks(marks, selected) {
  const sorted = marks.toSorted((a, b) => +(b.actor === selected) - +(a.actor === selected));
  const cards = sorted.slice(0, LISTED).map(({ kind, words, was, now }) => {
    const both = facts([
      ["Was", was],
      ["Now", now],
    ]);
    return make("div", `card ${kind}`, make("h2", "", kind), make("p", "", words), both);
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
    byId("decisions").replaceChildren(make("p", "advice", advice));
    return;
  }
  const [, name, pos, health, statuses, thought] =
    still.actors.find(([id]) => id === selected) ?? [];
  const decisions = still.decisions.filter(([actor]) => actor === selected);
  const list = decisions.map(([, by, words]) => make("li", "", words, make("small", "", by)));
  const card = make(
    "div",
    "card",
    make("h2", "", `${name ?? "Not here:"} #${selected}`),
    list.length > 0 ? make("ol", "", ...list) : make("p", "advice", "No decision in this turn."),
    facts([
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
 * @param {Figure[]} actors
 * @param {number | null} selected
 * @param {(actor: Figure) => { look: Look, isSeen: boolean }} appearance
 */
export function showActors(actors, selected, appearance) {
  const [x, y] = actors.find(([id]) => id === PLAYER)?.[2] ?? [0, 0];
  /** @param {Figure} actor */
  const distance = ([, , pos]) => Math.hypot(pos[0] - x, pos[1] - y);
  const nearest = actors.toSorted((a, b) => distance(a) - distance(b)).slice(0, LISTED);
  const [list, focused] = [byId("actors"), document.activeElement];
  const hadFocus = focused instanceof HTMLButtonElement && list.contains(focused) && focused.value;
  const buttons = nearest.map((actor) => {
    const [id, name, , health] = actor;
    const { look, isSeen } = appearance(actor);
    const glyph = make("b", "", look[0] ?? "");
    setVariable(glyph, "ink", look[2]);
    const label = make("span", "", `${name} #${id}`, isSeen ? "" : make("small", "", " unseen"));
    const button = make("button", "", glyph, label, make("small", "", health.join("/")));
    button.value = String(id);
    button.ariaPressed = String(id === selected);
    return button;
  });
  list.replaceChildren(...buttons);
  buttons.find((button) => button.value === hadFocus)?.focus({ preventScroll: true });
}
