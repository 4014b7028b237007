// Shows what a replay says in words: the verdict, and cards for the selected actor, an encounter
// and the marks of a turn.

/** @import { ChoiceResult, EncounterPage, Mark, Overview, Still } from "./types.js" */
import { findActor, nameOf } from "./actors.js";
import { byId, makeElement } from "./dom.js";
import { MARK_KINDS, endsRun } from "./markers.js";

const MAX_MARK_CARDS = 60;

/**
 * The name of each actor that has been selected, for the turns in which it is not there.
 * @type {Map<number, string>}
 */
const selectedNames = new Map();

/**
 * @param {string} classes
 * @param {string} heading
 * @param {(Node | string)[]} content
 */
function makeCard(classes, heading, ...content) {
  return makeElement("div", `card ${classes}`, makeElement("h2", "", heading), ...content);
}

/**
 * A paragraph, or nothing if there is no text.
 * @param {string} classes
 * @param {string | undefined} text
 */
function paragraph(classes, text) {
  return text ? makeElement("p", classes, text) : "";
}

/** @param {Overview} overview */
export function showVerdict({ notes, marks }) {
  if (notes.length === 0) return;
  const [first, ...others] = notes;
  const list = makeElement("ul", "", ...others.map((note) => makeElement("li", "", note)));
  const hasChanges = marks.some((mark) => mark.now);
  byId("notes").append(makeElement("summary", "", first), list);
  byId("notes").classList.toggle("change", hasChanges);
  byId("notes").hidden = false;
}

/**
 * @param {Still} still
 * @param {number | null} selected
 */
export function showSelected(still, selected) {
  byId("advice").hidden = selected !== null;
  if (selected === null) {
    byId("decisions").replaceChildren();
    return;
  }
  const actor = findActor(still.actors, selected);
  if (actor) selectedNames.set(selected, nameOf(actor));
  const [, , pos, health, statuses = [], thought] = actor ?? [];
  const facts = actor ? [`${health?.join("/")} hp`, `at (${pos?.join(", ")})`, ...statuses] : [];

  const decisions = still.decisions.filter(([actor]) => actor === selected);
  const items = decisions.map(([, by, words]) =>
    makeElement("li", "", words, makeElement("small", "", by)),
  );
  // A thought lasts until the next, so it may be from an earlier turn than this.
  const isThoughtTold = !thought || decisions.some(([, , words]) => words.includes(`“${thought}”`));
  const card = makeCard(
    "selected",
    selectedNames.get(selected) ?? `#${selected}`,
    paragraph("facts", actor ? facts.join(" · ") : "It is not here."),
    items.length > 0 ? makeElement("ol", "", ...items) : paragraph("advice", "No decision here."),
    isThoughtTold ? "" : paragraph("", `It last thought “${thought}”.`),
  );
  byId("decisions").replaceChildren(card);
}

/** @param {ChoiceResult} result */
function resultCard({ name, choice, text, changes }) {
  return makeCard(
    "encounter",
    name,
    choice === null ? "" : paragraph("choice", `You chose: ${choice}`),
    paragraph("", text),
    paragraph("facts", changes.join(" · ")),
  );
}

/** @param {EncounterPage} page */
function encounterCard({ name, text, options }) {
  const items = options.map(({ text, unavailable, chosen }) => {
    if (unavailable !== null) return makeElement("li", "unavailable", `${text} (${unavailable})`);
    if (!chosen) return makeElement("li", "", text);
    return makeElement("li", "chosen", text, " ", makeElement("b", "", "chosen"));
  });
  return makeCard("encounter", name, paragraph("", text), makeElement("ol", "options", ...items));
}

/** @param {Still} still */
export function showEncounter({ results, encounter }) {
  const cards = results.map(resultCard);
  if (encounter) cards.push(encounterCard(encounter));
  byId("encounter").replaceChildren(...cards);
}

/**
 * What was and what now is, with the words that differ marked.
 * @param {string[]} was
 * @param {string[]} now
 */
function comparison(was, now) {
  /**
   * @param {string[]} pieces
   * @param {"del" | "ins"} tag
   */
  const marked = (pieces, tag) =>
    pieces.map((piece, n) => (n % 2 === 0 ? piece : makeElement(tag, "", piece)));
  return makeElement(
    "dl",
    "",
    makeElement("dt", "", "Was"),
    makeElement("dd", "", ...marked(was, "del")),
    makeElement("dt", "", "Now"),
    makeElement("dd", "", ...marked(now, "ins")),
  );
}

/** @param {Mark} mark */
function markCard(mark) {
  const { kind, words, was, now } = mark;
  const heading = MARK_KINDS.find((known) => known.kind === kind)?.name ?? kind;
  if (was && now) return makeCard(kind, heading, comparison(was, now), paragraph("source", words));
  return makeCard(endsRun(mark) ? `${kind} end` : kind, heading, paragraph("", words));
}

/**
 * @param {Mark[]} marks
 * @param {number | null} selected The selected actor, whose own marks come before the others'.
 * @param {Mark} [wanted] The mark that was jumped to, which comes before all.
 */
export function showMarks(marks, selected, wanted) {
  /** @param {Mark} mark */
  const rank = (mark) => {
    if (mark === wanted) return -1;
    if (mark.kind === "bookmark" || endsRun(mark)) return 0;
    return selected !== null && mark.actor === selected ? 1 : 2;
  };
  // An encounter has a card of its own.
  const sorted = marks.filter(({ kind }) => kind !== "encounter").sort((a, b) => rank(a) - rank(b));
  const cards = sorted.slice(0, MAX_MARK_CARDS).map(markCard);
  const unlisted = sorted.length - cards.length;
  const more = unlisted > 0 ? `And ${unlisted} more. Select a monster to see its own first.` : "";
  byId("marks").replaceChildren(...cards, paragraph("advice", more));
}
