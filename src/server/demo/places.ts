/** `default` is the example that every new store has. */
export type TariffName = 'default' | 'seasonal' | 'serviced' | 'revised' | 'tiered';

export interface City {
  /** The first four digits of its districts' codes. */
  code: string;
  /** Begins the codes of its piles. */
  initials: string;
  plate: string;
  piles: number;
  tariff: TariffName;
}

const city = (code: string, initials: string, plate: string, piles: number, tariff: TariffName): City => ({
  code,
  initials,
  plate,
  piles,
  tariff,
});

/** Regional centres, their installers, and the cities that those serve. The companies are invented. */
export const CENTRES: Record<string, Record<string, City[]>> = {
  华中运营中心: {
    楚江电气安装: [city('4201', 'WH', '鄂A', 34, 'default'), city('4205', 'YC', '鄂E', 8, 'default')],
    中原湘水机电: [city('4301', 'CS', '湘A', 9, 'seasonal'), city('4101', 'ZZ', '豫A', 8, 'seasonal')],
  },
  华东运营中心: {
    浦澜电力工程: [city('3101', 'SH', '沪A', 20, 'revised'), city('3205', 'SU', '苏E', 14, 'tiered')],
    钱塘绿桩服务: [
      city('3301', 'HZ', '浙A', 17, 'revised'),
      city('3401', 'HF', '皖A', 7, 'seasonal'),
      city('3501', 'FZ', '闽A', 5, 'seasonal'),
    ],
  },
  华南运营中心: {
    岭海新能源工程: [
      city('4403', 'SZ', '粤B', 15, 'serviced'),
      city('4401', 'GZ', '粤A', 10, 'serviced'),
      city('4601', 'HK', '琼A', 4, 'seasonal'),
    ],
  },
  北方运营中心: {
    燕岭电气服务: [
      city('1101', 'BJ', '京A', 13, 'serviced'),
      city('3702', 'QD', '鲁B', 8, 'revised'),
      city('2101', 'SY', '辽A', 3, 'seasonal'),
    ],
  },
  西部运营中心: {
    蜀秦机电安装: [
      city('5101', 'CD', '川A', 12, 'seasonal'),
      city('5001', 'CQ', '渝A', 7, 'seasonal'),
      city('6101', 'XA', '陕A', 6, 'revised'),
    ],
  },
};
