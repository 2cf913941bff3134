import { z } from 'zod';
import { numeric, requiredText, Switch } from '../kernel/fields';
import { says } from '../kernel/text';

export const MAX_EXTRAS = 50;
export const MAX_PHOTO_SLOTS = 20;

/** An amount of money that someone types. */
export const Fen = numeric(z.int().min(0).max(100_000_000));

function eachOnce<Item>(nameOf: (item: Item) => string): (items: Item[], context: z.RefinementCtx) => void {
  return (items, context) => {
    const names = items.map(nameOf);
    const twice = names.find((name, at) => names.indexOf(name) !== at);
    if (twice)
      context.addIssue({ code: 'custom', ...says({ zh: `“${twice}”出现了两次`, en: `"${twice}" is there twice` }) });
  };
}

/** A line of the price list for what the package does not include. */
export const Extra = z.object({ name: requiredText(40), unit: requiredText(10), priceFen: Fen });
export type Extra = z.infer<typeof Extra>;

/** What a piece of work goes by: its client's terms, or the general ones. */
export const Terms = z.object({
  /** The metres of cable that an installation includes. */
  packageM: numeric(z.int().min(0).max(1000)),
  fenPerMetre: numeric(z.int().min(0).max(1_000_000)),
  deviceYears: numeric(z.int().min(1).max(30)),
  worksYears: numeric(z.int().min(1).max(30)),
  /** Counted from dispatch, as is `surveyDays`. */
  contactHours: numeric(z.int().min(1).max(720)),
  surveyDays: numeric(z.int().min(1).max(90)),
  /** After `surveyDays`. Together they give the proposed deadline. */
  installDays: numeric(z.int().min(1).max(180)),
  extras: z
    .array(Extra)
    .max(MAX_EXTRAS)
    .superRefine(eachOnce<Extra>(({ name }) => name)),
  /** The photos that an installation needs, by name. */
  photoSlots: z.array(requiredText(30)).max(MAX_PHOTO_SLOTS).superRefine(eachOnce<string>(String)),
  /** Nobody reviews what they installed, and passing takes a trial charge on record, or a reason. */
  strictReview: Switch,
  /** An installation or a swap takes only a device that is in stock. */
  stockOnly: Switch,
});
export type Terms = z.infer<typeof Terms>;
