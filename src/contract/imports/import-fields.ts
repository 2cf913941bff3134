import type { Text } from '../kernel/text';

export const IMPORT_KINDS = ['pile', 'order'] as const;
export type ImportKind = (typeof IMPORT_KINDS)[number];

/** Something that a column of an imported file can hold. */
export interface ImportField {
  /** Its header in the template. */
  title: Text;
  /** A file without this column is refused. */
  required?: true;
  /** Other headers that mean the same, the likeliest first. Case, spaces, signs and brackets do not count. */
  aliases: string[];
}

const words = (list: string): string[] => list.split(', ');

const PILE_CODE = {
  title: { zh: '桩编号', en: 'Pile code' },
  required: true,
  aliases: words(
    '充电桩编号, 电桩编号, 桩编码, 充电桩编码, 桩号, 设备编号, 设备编码, 终端编号, pile, pile id, pile no, pile number, ' +
      'charger id, charger code, charge point id, charge box id, charger, code',
  ),
} satisfies ImportField;

const PILE_FIELDS = {
  code: { ...PILE_CODE, aliases: [...PILE_CODE.aliases, '编号', '编码'] },
  protocol: {
    title: { zh: '协议', en: 'Protocol' },
    aliases: words('通信协议, 通讯协议, 协议类型, 协议版本, 接入协议'),
  },
  ratedKw: {
    title: { zh: '额定功率(kW)', en: 'Rated power (kW)' },
    aliases: words('功率, 最大功率, rated, power, max power, rating, kW'),
  },
  ownerName: {
    title: { zh: '车主姓名', en: 'Owner name' },
    aliases: words("车主, 桩主, 桩主姓名, 客户姓名, 用户姓名, 姓名, owner, owner's name, customer name, customer"),
  },
  phone: {
    title: { zh: '手机号', en: 'Phone' },
    aliases: words(
      '手机号码, 车主手机号, 车主电话, 手机, 联系电话, 电话, 电话号码, 联系方式, phone number, owner phone, mobile, ' +
        'mobile number, mobile phone, telephone, tel',
    ),
  },
  address: {
    title: { zh: '安装地址', en: 'Address' },
    aliases: words('详细地址, 地址, installation address, install address, street address, site address'),
  },
  installedOn: {
    title: { zh: '安装日期', en: 'Installed on' },
    aliases: words(
      '安装时间, installation date, install date, installed date, date installed, installed, installed at',
    ),
  },
  key: { title: { zh: '密钥', en: 'Key' }, aliases: words('桩密钥, 接入密钥, 密码, pile key, password, auth key') },
  tariff: { title: { zh: '电价方案', en: 'Tariff' }, aliases: words('电价, 费率, 计费方案, tariff name') },
  region: {
    title: { zh: '地区', en: 'Region' },
    aliases: words('所在地区, 区域, 行政区划, 行政区划代码, 省市区, region code, district'),
  },
  department: { title: { zh: '部门', en: 'Department' }, aliases: words('所属部门, 部门名称, department name, dept') },
  name: { title: { zh: '桩名称', en: 'Pile name' }, aliases: words('充电桩名称, 设备名称, 名称, charger name') },
} satisfies Record<string, ImportField>;

const ORDER_FIELDS = {
  sourceId: {
    title: { zh: '原订单号', en: 'Source id' },
    aliases: words(
      '订单号, 订单编号, 交易流水号, 流水号, order id, order no, order number, session id, transaction id',
    ),
  },
  code: PILE_CODE,
  startedAt: {
    title: { zh: '开始时间', en: 'Start' },
    required: true,
    aliases: words('充电开始时间, 开始充电时间, 起始时间, 开始, start time, started, started at, start timestamp'),
  },
  endedAt: {
    title: { zh: '结束时间', en: 'End' },
    required: true,
    aliases: words(
      '充电结束时间, 结束充电时间, 停止时间, 结束, end time, ended, ended at, stop, stop time, stop timestamp',
    ),
  },
  energyKwh: {
    title: { zh: '电量(kWh)', en: 'Energy (kWh)' },
    required: true,
    aliases: words('充电量, 充电电量, 总电量, 度数, total energy, energy delivered, consumption, kWh'),
  },
  connector: { title: { zh: '枪号', en: 'Connector' }, aliases: words('枪编号, 充电枪, 枪, connector id') },
  tag: { title: { zh: '卡号', en: 'Card' }, aliases: words('充电卡, 充电卡号, card number, tag, id tag, rfid') },
} satisfies Record<string, ImportField>;

export type PileField = keyof typeof PILE_FIELDS;
export type OrderField = keyof typeof ORDER_FIELDS;

/** In the order of the template's columns. */
export const IMPORT_FIELDS: Record<ImportKind, Record<string, ImportField>> = {
  pile: PILE_FIELDS,
  order: ORDER_FIELDS,
};
