import { defineText } from '../text';

export const useText = defineText('bill', {
  zh: {
    lines: '各时段的费用',
    band: '时段',
    energy: '电量 (kWh)',
    price: '电价 (元/kWh)',
    serviceFee: '服务费单价 (元/kWh)',
    electricity: '电费 (元)',
    service: '服务费 (元)',
    amount: '金额 (元)',
    total: '合计',
    tier: '第 {{tier}} 档加价',
    tierEnergy: '其中 {{kwh}}',
  },
  en: {
    lines: 'Cost by band',
    band: 'Band',
    energy: 'Energy (kWh)',
    price: 'Price (¥/kWh)',
    serviceFee: 'Service fee (¥/kWh)',
    electricity: 'Electricity (¥)',
    service: 'Service (¥)',
    amount: 'Amount (¥)',
    total: 'Total',
    tier: 'Tier {{tier}} surcharge',
    tierEnergy: 'on {{kwh}}',
  },
});
