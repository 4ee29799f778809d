// The battlefield: the line, its marks, and who stands where. A foe is tapped to target, and the ground to move.

import { byId, commandButton, el, redraw, withVariables } from "../dom.js";
import { fetchData } from "../lines.js";
import { healthText, orderFor, sideColors } from "./facts.js";
import { inventButton } from "./inventing.js";
import * as move from "./move.js";

const ACROSS = 9; // Tokens, on the narrowest screen.
const WIDEST_HUDDLE = 7;
const MOST_IN_A_HUDDLE = 21;
const LETTERS_ACROSS = 44;
const LEAST_MARGIN = 6;

const ground = byId("ground");
let fight = null;
let spot = null; // The position that was tapped: {at, risk}.

export function show(newest) {
  if (newest?.id !== fight?.id || (spot && placeOfMover(newest) === spot.at && placeOfMover(fight) !== spot.at)) spot = null;
  fight = newest;
  byId("field").hidden = !fight?.fighters.length;
  if (byId("field").hidden) return;
  const [low, high] = extent();
  const along = (position) => (position - low) / (high - low);
  Object.assign(ground, { min: low, max: high, value: spot?.at ?? Math.round((low + high) / 2) });
  ground.ariaValueText = `${ground.value} ${fight.unit}`;
  ground.classList.toggle("picked", Boolean(spot));
  byId("field-unit").textContent = fight.unit;
  redraw(byId("tokens"), drawHuddles(along), byId("move"));
  redraw(byId("scale"), scale(low, high).map((at) => withVariables(el("span", {}, `${at}`), { at: along(at) })));
  redraw(byId("marks"), drawMarks(along), ground);
  redraw(byId("spot"), spot && drawSpot(), ground);
}

const placeOfMover = (state) => state?.fighters.find(({ name }) => name === (move.mover()?.fighter ?? state.you.name))?.position;

/** With room to back away into at either end. */
function extent() {
  const ends = [...fight.fighters.map((each) => each.position), ...fight.marks.flatMap((mark) => [mark.start, mark.end])];
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const margin = Math.max(fight.unit === "feet" ? 5 * LEAST_MARGIN : LEAST_MARGIN, Math.ceil((high - low) / 5));
  return [low - margin, high + margin];
}

function scale(low, high) {
  const step = [1, 2, 5].flatMap((first) => [1, 10, 100, 1000, 10_000].map((power) => first * power)).sort((a, b) => a - b).find((each) => (high - low) / each <= 7);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, index) => (first + index) * step);
}

/** Gives each box {left, width, height} the lowest `level` at which it overlaps no earlier one. */
function stacked(boxes) {
  boxes.forEach((box, index) => {
    const beside = boxes.slice(0, index).filter((other) => other.left < box.left + box.width && box.left < other.left + other.width);
    const fits = (level) => beside.every((other) => level >= other.level + other.height || level + box.height <= other.level);
    box.level = Math.min(...[0, ...beside.map((other) => other.level + other.height)].filter(fits));
  });
  return boxes;
}

const centered = (middle, width) => ({ left: Math.min(Math.max(middle - width / 2, 0), 1 - width), width });

/** Those on one spot stand in a huddle, by side, on a stem that points to it. */
function drawHuddles(along) {
  const colorOf = sideColors(fight);
  const bySide = fight.fighters.toSorted((a, b) => b.standing - a.standing || a.team.localeCompare(b.team) || a.name.localeCompare(b.name, "en", { numeric: true }));
  const spots = [...Map.groupBy(bySide, (each) => each.position)].sort(([a], [b]) => a - b);
  const boxes = spots.map(([at, all]) => {
    const shown = all.length > MOST_IN_A_HUDDLE ? all.slice(0, MOST_IN_A_HUDDLE - 1) : all;
    const count = Math.min(all.length, MOST_IN_A_HUDDLE);
    const columns = Math.min(count, spots.length > 1 ? Math.ceil(Math.sqrt(count * 1.5)) : WIDEST_HUDDLE);
    return { at, shown, more: all.length - shown.length, columns, height: Math.ceil(count / columns), ...centered(along(at), columns / ACROSS) };
  });
  withVariables(byId("tokens"), { rows: Math.max(...stacked(boxes).map((box) => box.level + box.height)) });
  return boxes.map(({ at, shown, more, columns, left, width, level }) =>
    withVariables(
      el("li", {}, el("div.huddle", {}, shown.map((each) => drawToken(each, colorOf)), more > 0 && el("span.token.more", {}, `+${more}`))),
      { at: along(at), middle: left + width / 2, level, columns },
    ),
  );
}

function drawToken(fighter, colorOf) {
  const { name, position, standing, hidden } = fighter;
  const [, word, number] = /^(?:the )?(.+?) ?(\d*)$/iu.exec(name);
  const letters = [...word].slice(0, number ? 1 : 2).join("") + number.slice(-3);
  const own = placeOfMover(fight);
  const facts = [name, `at ${position}`, own !== undefined && own !== position && `${Math.abs(own - position)} away`, healthText(fighter.health)];
  const words = facts.filter(Boolean).join(", ");
  const kinds = { down: !standing, unseen: hidden, due: fight.asked.some((each) => each.fighter === name), own: name === fight.you.name };
  const does = move.canTarget(name) ? { "data-target": name, "aria-pressed": `${name === move.picked()}` } : { "data-fighter": name };
  const attributes = { type: "button", title: words, "aria-label": `${words}; token ${letters}`, "data-key": name, class: Object.keys(kinds).filter((kind) => kinds[kind]).join(" ") };
  return withVariables(el("button.token", { ...attributes, ...does }, letters), { side: colorOf(name) });
}

function drawMarks(along) {
  const boxes = fight.marks.map((mark) => {
    const words = mark.effect ? `${mark.name}: ${mark.effect}` : mark.name;
    const [from, to] = [along(mark.start), along(mark.end)];
    return { mark, words, from, to, height: 1, ...centered((from + to) / 2, Math.min(Math.max(to - from, (words.length + 2) / LETTERS_ACROSS), 1)) };
  });
  withVariables(byId("marks"), { rows: Math.max(0, ...stacked(boxes).map((box) => box.level + 1)) });
  return boxes.map(({ mark: { name, start, end }, words, from, to, left, width, level }) => {
    const label = `${words}, ${start === end ? `at ${start}` : `${start} to ${end}`}`;
    const button = el("button", { type: "button", "data-mark": name, "data-key": name, "aria-label": label, title: label }, words);
    return withVariables(el("li", {}, button), { from, to, left, width, level });
  });
}

/** A tap only picks the place, since a finger is not exact and a move may cost a turn. */
function drawSpot() {
  const [prompt, from] = [move.mover(), placeOfMover(fight)];
  const nudge = (sign, by, words) => el("button.button.step", { type: "button", "data-nudge": by, "data-key": words, "aria-label": words }, sign);
  const order = (text) => orderFor(fight, prompt.fighter, `${text} #${prompt.id}`);
  const who = prompt && (prompt.fighter === fight.you.name ? "" : ` ${prompt.fighter}`);
  const mayPlace = fight.you.keeper || (fight.you.name && !fight.begun);
  return [
    nudge("−", -1, "One lower"),
    el("b", {}, `At ${spot.at}`, from !== undefined && from !== spot.at && el("span.figure", {}, `, ${Math.abs(spot.at - from)} away`)),
    nudge("+", 1, "One higher"),
    prompt && from !== spot.at && commandButton(`Move${who} here`, order(`move ${spot.at}`), { class: "primary", "data-key": "move", "data-reads": "" }),
    mayPlace && inventButton("Place", "place", spot.at),
    fight.you.keeper && inventButton("Mark", "mark", spot.at),
    prompt && spot.risk && el("p.problem", {}, `That ${spot.risk}.`),
  ];
}

async function pickSpot(at) {
  const [picked, prompt] = [(spot = { at }), move.mover()];
  show(fight);
  byId("spot").scrollIntoView({ block: "nearest" });
  if (!prompt) return;
  picked.risk = (await fetchData("move", { fighter: prompt.fighter, to: `${at}` })).data;
  if (picked === spot) show(fight);
}

ground.addEventListener("input", () => pickSpot(ground.valueAsNumber));
ground.addEventListener("click", () => spot || pickSpot(ground.valueAsNumber));
byId("field").addEventListener("click", (event) => {
  const { nudge, mark: name } = event.target.dataset;
  const mark = fight.marks.find((each) => each.name === name);
  if (nudge) pickSpot(spot.at + Number(nudge));
  if (mark) pickSpot(Math.min(Math.max(placeOfMover(fight) ?? mark.start, mark.start), mark.end));
});
move.onChange(() => show(fight));
