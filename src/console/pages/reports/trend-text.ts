import { defineText } from '../../kit/text';

export const useText = defineText('trend', {
  zh: {
    trendLabel: '{{days}} 天的每日电量与费用，共 {{kwh}} kWh、{{yuan}} 元',
    energy: '电量 (kWh)',
    amount: '金额 (元)',
  },
  en: {
    trendLabel: 'Daily energy and cost over {{days}} days: {{kwh}} kWh and ¥{{yuan}} in all',
    energy: 'Energy (kWh)',
    amount: 'Amount (¥)',
  },
});
