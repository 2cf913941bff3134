import { defineText } from '../../kit/text';

export const useTierUsageText = defineText('tierUsage', {
  zh: {
    title: '阶梯用量',
    cycle: '周期',
    opening: '期初用量 (kWh)',
    charged: '本桩充电 (kWh)',
    used: '累计 (kWh)',
    surcharge: '阶梯加价 (元)',
    setOpening: '设置期初用量',
    openingHelp: '本周期内不在此桩订单中、但计入阶梯的电量，如家庭用电或接入之前的充电。它排在本周期所有订单之前。',
  },
  en: {
    title: 'Tier usage',
    cycle: 'Cycle',
    opening: 'Opening usage (kWh)',
    charged: 'Charged (kWh)',
    used: 'Used in all (kWh)',
    surcharge: 'Tier surcharge (¥)',
    setOpening: 'Set opening usage',
    openingHelp:
      "Energy that counts towards this cycle's tiers but is in none of the pile's orders, such as the household's, or charges from before it was connected. It comes before all the cycle's orders.",
  },
});
