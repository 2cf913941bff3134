import { MAX_PARTS } from '../../../wire/ocpp-frames';
import type { Exchange } from '../port';

export type Deviation = NonNullable<Exchange['deviations']>[number];

/** The ways in which piles depart from the standard, in words for the message log. */
export const deviations = {
  missing: (field: string): Deviation => ({ zh: `缺少 ${field}`, en: `${field} is missing` }),
  unknownField: (field: string): Deviation => ({ zh: `${field} 不是标准字段`, en: `${field} is not a standard field` }),
  isNull: (field: string): Deviation => ({ zh: `${field} 为 null`, en: `${field} is null` }),
  wrongType: (field: string): Deviation => ({ zh: `${field} 的类型不符合标准`, en: `${field} has the wrong type` }),
  unreadable: (field: string): Deviation => ({
    zh: `${field} 无法识别，已忽略`,
    en: `${field} is unreadable and was ignored`,
  }),
  oddlyWritten: (field: string): Deviation => ({
    zh: `${field} 的写法不符合标准`,
    en: `${field} is not written as the standard asks`,
  }),
  tooLong: (field: string): Deviation => ({
    zh: `${field} 超过标准长度`,
    en: `${field} is longer than the standard allows`,
  }),
  hasNul: (field: string): Deviation => ({ zh: `${field} 含有 NUL 字符`, en: `${field} holds NUL characters` }),
  noZone: (field: string): Deviation => ({ zh: `${field} 没有时区`, en: `${field} names no time zone` }),
  unreadableFrame: { zh: '报文不是有效的 OCPP 帧', en: 'The frame is not valid OCPP' },
  tooManyParts: {
    zh: `报文超过 ${MAX_PARTS.items} 个列表项、${MAX_PARTS.fields} 个字段或 ${MAX_PARTS.depth} 层嵌套，已拒收`,
    en: `The frame was refused: it has over ${MAX_PARTS.items} list items, ${MAX_PARTS.fields} fields or ${MAX_PARTS.depth} levels`,
  },
  unknownAction: { zh: '不支持的消息类型', en: 'This action is not supported' },
  noSubprotocol: {
    zh: '连接时未声明子协议，按登记的协议处理',
    en: 'No subprotocol was offered, so the registered protocol is assumed',
  },
};
