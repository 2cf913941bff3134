import { defineText } from '../../kit/text';

export const useText = defineText('swap', {
  zh: {
    swapHelp: '车主、地址和历史订单不变。旧设备立即被拒绝，它未结束的订单按最后一次读数结束，告警随之关闭。',
    oldMeter: '旧表读数 (kWh)',
    unreadable: '读不出可不填',
    newMeter: '新表读数 (kWh)',
    newCode: '新设备的桩编号',
    serialNumber: '新设备的序列号',
    protocol: '协议',
    ratedKw: '额定功率 (kW)',
    unchanged: '不变',
    allowOddReading: '表上确实是这个读数',
  },
  en: {
    swapHelp:
      'Owner, site and orders stay. The old device is refused at once, any order that it left open ends at its last reading, and its alarms close.',
    oldMeter: 'Old meter (kWh)',
    unreadable: 'Empty if unreadable',
    newMeter: 'New meter (kWh)',
    newCode: 'Code of the new device',
    serialNumber: 'Its serial number',
    protocol: 'Protocol',
    ratedKw: 'Rated power (kW)',
    unchanged: 'Unchanged',
    allowOddReading: 'The meter does show this reading',
  },
});
