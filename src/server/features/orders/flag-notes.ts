import { MINUTE_MS } from '../../../calendar/business-time';
import type { Language, Text } from '../../../contract/kernel/text';
import { ORDER_FLAGS, type OrderFlag } from '../../../contract/orders/order-flags';
import type { MeterFigures, Pace } from '../../../pricing/meter-faults';

const kwh = (wh: number): string => `${wh / 1000} kWh`;

function paceText({ energyWh, durationMs, ratedW }: Pace): Text {
  const [energy, rated] = [kwh(energyWh), `${ratedW / 1000} kW`];
  const minutes = Math.round(durationMs / MINUTE_MS);
  if (!minutes) {
    return {
      zh: `不到 1 分钟计了 ${energy}，登记的额定功率为 ${rated}`,
      en: `${energy} in under a minute, on a pile rated ${rated}`,
    };
  }
  const mean = `${Math.round((energyWh * 36_000) / durationMs) / 10} kW`;
  return {
    zh: `${minutes} 分钟计了 ${energy}，平均 ${mean}，登记的额定功率为 ${rated}。如果额定功率登记有误，改正后本单会自动重新计价`,
    en: `${energy} in ${minutes} min, or ${mean}, on a pile rated ${rated}. If that rating is wrong, correct it and this order is priced again`,
  };
}

type Figures = Required<MeterFigures>;

const FIGURE_TEXTS: { [Flag in keyof Figures]: (figures: Figures[Flag]) => Text } = {
  energyImpossible: paceText,
  aboveRating: paceText,
  meterRestarted: ({ fromWh, toWh, energyWh }) => ({
    zh: `读数从 ${kwh(fromWh)} 回到 ${kwh(toWh)}，前后各段合计 ${kwh(energyWh)}`,
    en: `It fell from ${kwh(fromWh)} to ${kwh(toWh)}, and the parts add up to ${kwh(energyWh)}`,
  }),
  moreEnergyShown: ({ shownWh, energyWh }) => ({
    zh: `其他读数表明充了 ${kwh(shownWh)}，本单记录为 ${kwh(energyWh)}`,
    en: `They show ${kwh(shownWh)}, where ${kwh(energyWh)} is recorded`,
  }),
  readingsUnusable: ({ count, firstWh, lastWh, startWh }) => ({
    zh: `${count} 个读数在 ${kwh(firstWh)} 到 ${kwh(lastWh)} 之间，起始读数为 ${kwh(startWh)}`,
    en: `${count} of them run from ${kwh(firstWh)} to ${kwh(lastWh)}, and the start reading is ${kwh(startWh)}`,
  }),
  powerContradicts: ({ energyWh, impliedWh }) => ({
    zh: `电表计了 ${kwh(energyWh)}，按功率推算为 ${kwh(impliedWh)}`,
    en: `The meter counted ${kwh(energyWh)}, and the power comes to ${kwh(impliedWh)}`,
  }),
};

function figuresText<Flag extends keyof Figures>(flag: Flag, all: Partial<Figures>): Text | undefined {
  const figures: Figures[Flag] | undefined = all[flag];
  return figures && FIGURE_TEXTS[flag](figures);
}

/** An order's flags in plain words, each with its figures if it has some. */
export function flagNotesOf(flags: OrderFlag[], flagFigures: string | null, language: Language): string[] {
  const all: MeterFigures = flagFigures ? JSON.parse(flagFigures) : {};
  return flags.map((flag) => {
    const [meaning, figures] = [ORDER_FLAGS[flag][language], figuresText(flag as keyof Figures, all)?.[language]];
    return figures ? [meaning, figures].join(language === 'zh' ? '：' : '. ') : meaning;
  });
}
