// Getting ready: a template, a weapon, armor and the standing defense.

import { apologize, ask, pick } from "../form.js";
import { fetchData } from "../lines.js";

const AS_IT_IS = "As it is";

/** A sheet is fixed while its character is `fighting`. */
export async function offerOutfit(ruleset, fighting) {
  const { data, refusal } = await fetchData("outfit", { ruleset });
  if (refusal) return apologize(refusal);
  const notes = [data.holds.length ? `You have: ${data.holds.join(", ")}.` : "You have no gear.", fighting ? "To take a template, leave the fight first." : `A template replaces your ${ruleset} sheet.`];
  ask({
    title: `Get ready: ${ruleset}`,
    note: notes.join(" "),
    fields: {
      template: !fighting && pick("Template", data.templates, { none: AS_IT_IS }),
      wield: pick("Weapon", data.wield, { none: AS_IT_IS }),
      wear: pick("Armor", data.wear, { none: AS_IT_IS }),
      defense: pick("When attacked", data.defenses, { value: data.defense }),
    },
    submit: "Ready",
    command: ({ template, wield, wear, defense }) => [
      template && `+sheet/template/${ruleset} ${template}`,
      wield && `+wield/${ruleset} ${wield}`,
      wear && `+wear/${ruleset} ${wear}`,
      defense !== data.defense && `+defense/${ruleset} ${defense}`,
    ],
  });
}
