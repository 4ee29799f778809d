// What several parts of the card read from a fight.

const TEAM_COLORS = ["blue", "red", "green", "magenta", "yellow", "cyan"];

/** Someone without a team is a side of their own. */
export const sideOf = (fighter) => fighter.team || fighter.name;

/** By name, with the viewer's own first, so that the order holds when initiative changes. */
export function sides(fight) {
  const own = ownFighter(fight);
  return [...new Set([...(own ? [sideOf(own)] : []), ...fight.fighters.map(sideOf).sort()])];
}

/** Gives a function from a fighter's name to their side's color. */
export function sideColors(fight) {
  const order = sides(fight);
  const colors = new Map(fight.fighters.map((each) => [each.name, TEAM_COLORS[order.indexOf(sideOf(each)) % TEAM_COLORS.length]]));
  return (name) => `var(--${colors.get(name) ?? "muted"})`;
}

export const ownFighter = (fight) => fight.fighters.find((fighter) => fighter.name === fight.you.name);

/** Whether the second is standing, in plain sight and on another side. */
export function areFoes(fight, ...names) {
  const [actor, other] = names.map((name) => fight.fighters.find((fighter) => fighter.name === name));
  return Boolean(actor && other?.standing && !other.hidden && sideOf(actor) !== sideOf(other));
}

/** Whether the fight waits for the viewer, and not merely for a foe. */
export const isCalling = (fight) => Boolean(fight?.prompt && !fight.prompt.idle);

export const namesOf = (fighters) => fighters.map((fighter) => fighter.name);

export const teamsOf = (fighters) => [...new Set(fighters.map((fighter) => fighter.team).filter(Boolean))].sort();

/** A fight command, as the viewer gives it for this fighter. */
export const orderFor = (fight, name, order) => (name === fight.you.name ? `+combat/${order}` : `+combat/as ${name}=${order}`);

/** For a starter who may still mean to fight, before their first ruling. */
export const costOfRuling = (fight) =>
  fight.way_in === "until a ruling" && "That is a referee's ruling, and after one you cannot join this fight yourself.";

export const healthText = ({ words, current, max }) => (current === undefined ? words : `${words} ${current}/${max}`);
