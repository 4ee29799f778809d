// Forms for what a referee brings into a fight. Each sends the command that could have been typed.

import { el } from "../dom.js";
import { apologize, ask, pick, several, text, tick, whole } from "../form.js";
import { fetchData } from "../lines.js";
import { costOfRuling, namesOf, teamsOf } from "./facts.js";

const REQUIRED = { required: "" };

const slashed = (...parts) => parts.filter(Boolean).join("/");
const people = (fight, chosen) => several("Who", namesOf(fight.fighters), [chosen]);
const effectField = (label, { effects }, none) => pick(label, Object.entries(effects), { none, other: "One of your own" });
const roundsField = () => whole("Rounds (optional)", { min: 1 });
const rounds = (count) => count && `${count} rounds`;
const teamField = (fight, value, none) => pick("Team", [...new Set([value, ...teamsOf(fight.fighters)])].filter(Boolean), { value, none, other: "A new team" });

/** Each takes the fight, what the game offers, and the name or position that was tapped. */
const FORMS = {
  add(fight, offers) {
    return {
      title: "Add NPCs",
      note: costOfRuling(fight) && "Hidden NPCs and waves are a referee's, and after those you cannot join this fight yourself.",
      fields: {
        template: pick("Template", [...(fight.templates ?? []), ...offers.npcs]),
        count: whole("How many", { value: 1, min: 1, ...REQUIRED }),
        name: text("Name (optional)", { autocapitalize: "words" }),
        team: teamField(fight, fight.foes),
        at: whole("Position (optional)"),
        round: whole(`As a wave, in ${fight.round_name} (optional)`, { min: fight.round + 1 }),
        auto: tick("They fight by themselves", Boolean(fight.you.name) || fight.fighters.some((each) => each.auto)),
        hidden: fight.you.referee && tick("Hidden until revealed"),
      },
      submit: "Add",
      command: ({ template, count, name, team, at, round, auto, hidden }) =>
        slashed(`+combat/add ${count} ${template}${name && `=${name}`}`, `team ${team}`, at && `at ${at}`, round && `round ${round}`, auto && "auto", hidden && "hidden"),
    };
  },

  effect: (fight, offers, name) => ({
    title: "Give an effect",
    rules: true,
    fields: { who: people(fight, name), effect: effectField("Effect", offers), lasts: roundsField(), hidden: fight.you.referee && tick("Hidden from the others") },
    submit: "Give it",
    command: ({ who, effect, lasts, hidden }) => `+effect${hidden ? "/hidden" : ""} ${who}=${slashed(effect, rounds(lasts))}`,
  }),

  lift: (fight, offers, name) => ({
    title: "End an effect",
    rules: true,
    fields: {
      who: people(fight, name),
      effect: pick("Effect", [...new Set(fight.fighters.filter((each) => !name || each.name === name).flatMap((each) => each.effects.map((effect) => effect.name))), "all"]),
    },
    submit: "End it",
    command: ({ who, effect }) => `+effect/end ${who}=${effect}`,
  }),

  test: (fight, offers, name) => ({
    title: "Call for a test",
    rules: true,
    fields: {
      who: people(fight, name),
      first: pick("Figure", offers.figures, { other: "Another" }),
      second: pick("Plus", offers.figures, { none: "Nothing" }),
      against: whole("Against", { value: 12, ...REQUIRED }),
      damage: text("Damage to those who fail (optional)", { placeholder: "2d6 fire" }),
      half: tick("Half to those who pass"),
      effect: effectField("Effect on those who fail", offers, "None"),
    },
    submit: "Roll",
    command: ({ who, first, second, against, damage, half, effect }) =>
      `+test ${who}=${slashed(`${first}${second && `+${second}`} vs ${against}`, damage && `fail ${damage}`, half && "half", effect && `effect ${effect}`)}`,
  }),

  damage: (fight, offers, name) => ({
    title: "Deal damage",
    rules: true,
    fields: { who: people(fight, name), amount: text("Amount or dice", { placeholder: "1d6", ...REQUIRED }), kind: text("Type (optional)", { placeholder: "fire" }) },
    submit: "Deal it",
    command: ({ who, amount, kind }) => `+damage ${who}=${slashed(amount, kind)}`,
  }),

  heal: (fight, offers, name) => ({
    title: "Heal",
    rules: true,
    fields: { who: people(fight, name), amount: whole("Amount (or leave it empty, for all)", { min: 1 }) },
    submit: "Heal",
    command: ({ who, amount }) => `+heal ${who}=${amount || "all"}`,
  }),

  power: (fight, offers, name) => ({
    title: "Grant a power",
    rules: true,
    fields: { who: people(fight, name), power: pick("Power", Object.entries(offers.powers)), count: whole("As a stock of (optional)", { min: 1 }) },
    submit: "Grant it",
    command: ({ who, power, count }) => `+gear/grant ${who}=${`${count} ${power}`.trim()}`,
  }),

  team: (fight, offers, name) => ({
    title: "Set a team",
    fields: { who: people(fight, name), team: teamField(fight, teamsOf(fight.fighters)[0] ?? "", "No team") },
    submit: "Set it",
    command: ({ who, team }) => `+combat/team ${who}=${team || "none"}`,
  }),

  place: (fight, offers, tapped) => ({
    title: "Place fighters",
    fields: { who: people(fight, typeof tapped === "string" ? tapped : fight.you.name), at: whole("Position", { value: typeof tapped === "number" && tapped, ...REQUIRED }) },
    submit: "Place them",
    command: ({ who, at }) => `+combat/place ${who}=${at}`,
  }),

  tactics: (fight, offers, name) => ({
    title: "Set tactics",
    fields: {
      who: several("Who", namesOf(fight.fighters.filter((each) => each.npc)), [name]),
      target: pick("Target", namesOf(fight.fighters), { none: "Their own choice" }),
      guard: pick("Guard", namesOf(fight.fighters), { none: "Nobody" }),
      flee: pick("Flee when", ["lightly hurt", "hurt", "badly hurt"], { none: "Never" }),
    },
    submit: "Set them",
    command: ({ who, target, guard, flee }) => `+combat/auto ${who}=target ${target || "none"}, guard ${guard || "none"}, flee ${flee ? `at ${flee}` : "never"}`,
  }),

  mark: (fight, offers, at) => ({
    title: "Mark a place",
    rules: fight.begun,
    fields: {
      name: text("Name", { autocapitalize: "words", ...REQUIRED }),
      from: whole("From", { value: at ?? 0, ...REQUIRED }),
      to: whole("To (optional)"),
      effect: effectField("Effect on whoever stands there", offers, "None"),
      lasts: roundsField(),
    },
    submit: "Mark it",
    command: ({ name, from, to, effect, lasts }) => `+combat/mark ${name}=${slashed(`${from}${to && ` to ${to}`}`, effect, rounds(lasts))}`,
  }),

  clear: (fight) => ({
    title: "Take a mark or a track away",
    fields: {
      command: pick("Which", [
        ...fight.marks.map(({ name }) => [`+combat/unmark ${name}`, `The mark ${name}`]),
        ...fight.tracks.map(({ name }) => [`+combat/track ${name}=`, `The track ${name}`]),
      ]),
    },
    submit: "Take it away",
    command: ({ command }) => command,
  }),

  track: () => ({
    title: "Keep a track",
    fields: { name: text("Name", { autocapitalize: "words", ...REQUIRED }), value: whole("Now at", { value: 0, min: 0, ...REQUIRED }), of: whole("Out of (optional)", { min: 1 }) },
    submit: "Keep it",
    command: ({ name, value, of }) => `+combat/track ${name}=${slashed(value, of)}`,
  }),

  note: () => ({
    title: "Put a note on the board",
    fields: { note: text("Note (or leave it empty, to clear it)", { autocapitalize: "sentences" }) },
    submit: "Put it up",
    command: ({ note }) => `+combat/note ${note}`,
  }),

  pace: (fight) => ({
    title: "Set the pace",
    fields: { pace: pick("Automatic NPCs wait", [["off", "Never"], ["turn", "Before each turn"], ["round", `Before each ${fight.round_name}`]], { value: fight.pace }) },
    submit: "Set it",
    command: ({ pace }) => `+combat/pace ${pace}`,
  }),

  load: (fight, offers) => ({
    title: "Load an encounter",
    note: !offers.encounters.length && "You have saved none for these rules.",
    fields: { name: offers.encounters.length > 0 && pick("Encounter", offers.encounters) },
    submit: offers.encounters.length ? "Load it" : "Close",
    command: ({ name }) => name && `+encounter/load ${name}`,
  }),

  save: () => ({
    title: "Save this encounter",
    fields: { name: text("Name", { autocapitalize: "words", ...REQUIRED }) },
    submit: "Save it",
    command: ({ name }) => `+encounter/save ${name}`,
  }),
};

/** `about` is the name or the position that it opens on. */
export const inventButton = (label, form, about = null, attributes = {}) =>
  el("button.button", { type: "button", "data-form": form, "data-about": JSON.stringify(about), "data-key": form, ...attributes }, label);

export async function offerForm(fight, name, about) {
  const { data, refusal } = await fetchData("inventions");
  if (refusal) return apologize(refusal);
  const form = FORMS[name](fight, data, about ?? undefined);
  ask({ note: form.rules && costOfRuling(fight), ...form });
}

export const drawInventions = ({ you: { keeper, referee }, marks, tracks }) => [
  inventButton("Effect", "effect"),
  inventButton("End an effect", "lift"),
  inventButton("Test", "test"),
  referee && [inventButton("Damage", "damage"), inventButton("Heal", "heal")],
  keeper && [inventButton("Power", "power"), inventButton("Team", "team"), inventButton("Place", "place"), inventButton("Tactics", "tactics")],
  inventButton("Mark", "mark"),
  inventButton("Track", "track"),
  marks.length + tracks.length > 0 && inventButton("Take one away", "clear"),
  inventButton("Note", "note"),
  keeper && [inventButton("Pace", "pace"), inventButton("Load an encounter", "load"), inventButton("Save this encounter", "save")],
];
