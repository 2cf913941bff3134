import type { Text } from '../kernel/text';

export const SEVERITIES = ['critical', 'warning'] as const;
export type Severity = (typeof SEVERITIES)[number];

interface Cause {
  /** Critical means that the pile is unsafe or cannot charge. */
  severity: Severity;
  name: Text;
  /** What the person on duty should try first. */
  advice: Text;
}

function cause(severity: Severity, [zh, en]: [string, string], advice: [string, string]): Cause {
  return { severity, name: { zh, en }, advice: { zh: advice[0], en: advice[1] } };
}

/** What a pile can say is wrong with it. Each protocol translates its own codes into these. */
const FAULTS = {
  leakage: cause(
    'critical',
    ['漏电或接地故障', 'Earth leakage or grounding fault'],
    [
      '请车主停用并断开上级开关，派人检查接地、线缆和是否进水',
      'Ask the owner to stop using it and switch off its breaker. Have the earthing, cable and seals checked',
    ],
  ),
  overheating: cause(
    'critical',
    ['温度过高', 'Overheating'],
    ['暂停充电，检查枪头、接线端子和通风', 'Pause charging, and check the plug, the terminals and the ventilation'],
  ),
  overCurrent: cause(
    'critical',
    ['过流', 'Overcurrent'],
    [
      '检查线缆是否破损，以及车辆是否超出限流',
      'Check the cable for damage, and whether the car draws more than allowed',
    ],
  ),
  overVoltage: cause(
    'critical',
    ['过压', 'Overvoltage'],
    ['测量进线电压，检查零线是否松动', 'Measure the supply voltage, and check for a loose neutral'],
  ),
  underVoltage: cause(
    'warning',
    ['欠压', 'Undervoltage'],
    [
      '多见于用电高峰；反复出现时检查线径和接线',
      'Common at peak hours. If it recurs, check the cable size and terminals',
    ],
  ),
  contactor: cause(
    'critical',
    ['继电器故障', 'Contactor fault'],
    [
      '枪头可能带电：请车主断开上级开关，安排维修',
      'The plug may be live: have the owner switch off its breaker, and repair it',
    ],
  ),
  emergencyStop: cause(
    'critical',
    ['急停按钮被按下', 'Emergency stop pressed'],
    ['确认现场安全后，请车主旋出急停按钮', 'Once the site is safe, ask the owner to release the button'],
  ),
  meter: cause(
    'critical',
    ['电表故障', 'Meter fault'],
    ['电量可能不准：核对近期订单，安排维修', 'Energy may be wrong: check its recent orders, and arrange a repair'],
  ),
  connectorLock: cause(
    'warning',
    ['枪锁故障', 'Connector lock fault'],
    ['请车主重新插枪，检查锁孔有无异物', 'Ask the owner to plug in again, and to look for dirt in the lock'],
  ),
  carCommunication: cause(
    'warning',
    ['与车辆通信失败', 'Cannot talk to the car'],
    [
      '请车主重新插枪；换车仍出现则检查枪线',
      'Ask the owner to plug in again. If another car fails too, check the cable',
    ],
  ),
  cardReader: cause(
    'warning',
    ['读卡器故障', 'Card reader fault'],
    ['修好之前可以远程启动充电', 'Until it is repaired, charges can be started remotely'],
  ),
  cardList: cause(
    'warning',
    ['本地卡名单与平台不一致', 'Stored cards differ from ours'],
    ['桩内保存的卡已过时，需要更新', 'The cards kept in the pile are out of date, and need updating'],
  ),
  weakSignal: cause(
    'warning',
    ['网络信号弱', 'Weak signal'],
    ['调整天线位置，或改用有线网络', 'Move the antenna, or use a wired connection'],
  ),
  security: cause(
    'warning',
    ['安全事件', 'Security event'],
    [
      '请车主查看外壳是否被打开；怀疑被动过时，轮换密钥并派人检查',
      'Ask the owner whether the case is open. If it may have been tampered with, rotate its key and have it checked',
    ],
  ),
  internal: cause(
    'critical',
    ['设备内部故障', 'Internal fault'],
    ['断电重启一次；仍未恢复则联系厂家', 'Switch it off and on once. If the fault stays, contact its maker'],
  ),
  other: cause(
    'warning',
    ['其他故障', 'Other fault'],
    ['按桩上报的故障码查阅厂家手册', "Look up the pile's own code in its maker's manual"],
  ),
};
export type FaultKind = keyof typeof FAULTS;

/** What the planner of a shared supply finds. */
export const SUPPLY_CAUSES = {
  overload: cause(
    'critical',
    ['供电过载', 'Supply overloaded'],
    [
      '看供电页面里哪些桩不受控，必要时停止它们的充电',
      "See on the supply's page which piles are not under control, and stop their charges if need be",
    ],
  ),
  ignoresLimit: cause(
    'critical',
    ['桩不遵守限流', 'Pile ignores its limit'],
    [
      '限流已重发，其他桩正为它让出容量。仍不遵守就停止充电并联系厂家',
      'Its limits were sent again, and the others are making room. If it goes on, stop the charge and call its maker',
    ],
  ),
  planUnmet: cause(
    'warning',
    ['容量不足，计划充不够', 'Plan cannot be met'],
    [
      '告诉车主车会晚些充好；经常如此就需要增容',
      'Tell the owner that the car will be late. If it happens often, the supply is too small',
    ],
  ),
};
export type SupplyCause = keyof typeof SUPPLY_CAUSES;

/** Everything that an alarm can be about. */
export const ALARM_CAUSES = {
  ...FAULTS,
  ...SUPPLY_CAUSES,
  offline: cause(
    'warning',
    ['长时间离线', 'Offline for a long time'],
    [
      '向车主确认是否断电，再检查网络和流量卡',
      'Ask the owner whether it has power, then check its network and SIM card',
    ],
  ),
  stuck: cause(
    'warning',
    ['充电订单迟迟未结束', 'Charge is stuck'],
    [
      '向车主确认是否仍在充电；已拔枪则手动结束订单',
      'Ask the owner whether the car is charging. If it has left, end the order',
    ],
  ),
};
export type AlarmCause = keyof typeof ALARM_CAUSES;
