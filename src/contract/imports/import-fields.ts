import type { Text } from '../kernel/text';

export const IMPORT_KINDS = ['pile', 'order', 'workOrder', 'device', 'dueDate'] as const;
export type ImportKind = (typeof IMPORT_KINDS)[number];

/** Something that a column of an imported file can hold. */
export interface ImportField {
  /** Its header in the template. */
  title: Text;
  /** A file without this column is refused. */
  required?: true;
  /** Another way to say what some other column says, which the template leaves out. */
  isAlternative?: true;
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
  client: { title: { zh: '车企', en: 'Client' }, aliases: words('所属车企, 主机厂, 车厂, car maker, client name') },
  name: { title: { zh: '桩名称', en: 'Pile name' }, aliases: words('充电桩名称, 设备名称, 名称, charger name') },
  serialNumber: {
    title: { zh: '序列号', en: 'Serial number' },
    aliases: words('设备序列号, 出厂编号, SN, SN码, SN号, serial, serial no'),
  },
  model: { title: { zh: '型号', en: 'Model' }, aliases: words('设备型号, 桩型号, 规格型号, 产品型号, device model') },
  plate: {
    title: { zh: '车牌号', en: 'Plate' },
    aliases: words(
      '车牌, 车牌号码, 号牌号码, 牌照, number plate, licence plate, license plate, plate number, plate no',
    ),
  },
  vin: {
    title: { zh: '车架号', en: 'VIN' },
    aliases: words('VIN码, VIN号, 车辆识别代号, 车辆识别码, 车辆VIN, vin number, vin code, chassis number'),
  },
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

const APPLICATION_FIELDS = {
  code: {
    title: { zh: '订单号', en: 'Order number' },
    required: true,
    aliases: words(
      '订单编号, 车企订单号, 安装订单号, 安装单号, 工单号, 工单编号, 单号, order no, order id, order code, order',
    ),
  },
  ownerName: {
    ...PILE_FIELDS.ownerName,
    required: true,
    aliases: [
      ...PILE_FIELDS.ownerName.aliases,
      ...words('联系人, 联系人姓名, 客户, 客户名称, contact, contact name, name'),
    ],
  },
  phone: {
    ...PILE_FIELDS.phone,
    required: true,
    aliases: [...PILE_FIELDS.phone.aliases, ...words('客户电话, 客户手机号, 联系人电话, 联系人手机号')],
  },
  region: {
    title: { zh: '省市区', en: 'Region' },
    aliases: words('地区, 所在地区, 安装地区, 区域, 省市县, 省市区县, 行政区划, 行政区划代码, region code'),
  },
  address: { ...PILE_FIELDS.address, required: true },
  vin: { ...PILE_FIELDS.vin, required: true },
  carModel: { title: { zh: '车型', en: 'Car model' }, aliases: words('车辆型号, 车系, vehicle model') },
  deviceModel: {
    title: { zh: '桩型号', en: 'Wallbox model' },
    aliases: words('充电桩型号, 墙盒型号, 墙盒名称, 设备型号, charger model, wallbox'),
  },
  dealer: { title: { zh: '经销商', en: 'Dealer' }, aliases: words('经销商名称, 门店, 销售门店, 4S店, dealer name') },
  description: { title: { zh: '备注', en: 'Note' }, aliases: words('说明, notes, remark, remarks, comment') },
  department: {
    ...PILE_FIELDS.department,
    title: { zh: '管理部门', en: 'Managing department' },
    aliases: ['部门', ...PILE_FIELDS.department.aliases],
  },
  province: { title: { zh: '省', en: 'Province' }, isAlternative: true, aliases: words('省份, 所在省') },
  city: { title: { zh: '市', en: 'City' }, isAlternative: true, aliases: words('城市, 地市, 所在市') },
  district: {
    title: { zh: '区县', en: 'District' },
    isAlternative: true,
    aliases: words('区, 县, 县区, 所在区, county'),
  },
} satisfies Record<string, ImportField>;

const DEVICE_FIELDS = {
  code: {
    ...PILE_FIELDS.code,
    title: { zh: '设备编号', en: 'Device code' },
    aliases: ['桩编号', 'pile code', 'device id', 'device', ...PILE_FIELDS.code.aliases],
  },
  serialNumber: PILE_FIELDS.serialNumber,
  model: PILE_FIELDS.model,
  protocol: PILE_FIELDS.protocol,
  ratedKw: PILE_FIELDS.ratedKw,
  client: PILE_FIELDS.client,
  firm: { title: { zh: '安装商', en: 'Firm' }, aliases: words('领用方, 持有方, 服务商, 安装公司, installer, holder') },
} satisfies Record<string, ImportField>;

/** A row names its pile by any one of the first three. */
const DUE_DATE_FIELDS = {
  code: { title: PILE_CODE.title, aliases: PILE_CODE.aliases },
  iccid: {
    title: { zh: 'ICCID', en: 'ICCID' },
    aliases: words('ICCID号, ICCID卡号, SIM卡号, SIM卡ICCID, 物联网卡号, 卡号, sim, sim number, sim iccid'),
  },
  serialNumber: PILE_FIELDS.serialNumber,
  simExpiresOn: {
    title: { zh: 'SIM卡到期日', en: 'SIM expires on' },
    aliases: words(
      'SIM到期日, SIM卡到期时间, SIM到期时间, SIM卡到期日期, SIM卡有效期, 套餐到期时间, 套餐到期日期, 服务到期时间, ' +
        '计费结束日期, sim expiry, sim expiry date, sim expires, sim valid until',
    ),
  },
  meterExpiresOn: {
    title: { zh: '电表检定有效期', en: 'Meter verified until' },
    aliases: words(
      '检定有效期, 检定有效期至, 电表检定有效期至, 检定到期日, 电表检定到期日, 下次检定日期, meter expiry, ' +
        'meter expires on, meter verification expiry, verification expiry, verified until',
    ),
  },
} satisfies Record<string, ImportField>;

export type DueDateField = keyof typeof DUE_DATE_FIELDS;
export type ApplicationField = keyof typeof APPLICATION_FIELDS;
export type DeviceField = keyof typeof DEVICE_FIELDS;
export type PileField = keyof typeof PILE_FIELDS;
export type OrderField = keyof typeof ORDER_FIELDS;

/** In the order of the template's columns. */
export const IMPORT_FIELDS: Record<ImportKind, Record<string, ImportField>> = {
  pile: PILE_FIELDS,
  order: ORDER_FIELDS,
  workOrder: APPLICATION_FIELDS,
  device: DEVICE_FIELDS,
  dueDate: DUE_DATE_FIELDS,
};
