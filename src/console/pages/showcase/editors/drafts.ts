import type { Text } from '../../../../contract/kernel/text';

export const RICH_TEXT_DRAFT: Text = {
  zh: `<h2>冬季充电小贴士</h2><p>气温低时电池接受电流的能力下降，<strong>停车后尽快插枪</strong>，趁电池还暖和时开始充电。</p>
    <ul><li>预约在谷段开始，电费更低</li><li>枪头有冰霜时，先擦干再插入</li><li>每月按一次漏电保护器的测试键</li></ul>
    <blockquote>闻到异味或发现线缆破损，请立即断电并联系运维。</blockquote>`,
  en: `<h2>Charging in winter</h2><p>A cold battery takes less current, so <strong>plug in soon after parking</strong>, while it is still warm.</p>
    <ul><li>Schedule the start for off-peak hours</li><li>Wipe frost off the connector first</li><li>Press the leakage breaker's test button monthly</li></ul>
    <blockquote>If you smell burning or see a damaged cable, cut the power and call field service.</blockquote>`,
};

export const MARKDOWN_DRAFT: Text = {
  zh: `## 验收记录

壁挂交流桩 \`HP-0007\`，额定功率 **7 kW**。

| 项目 | 结果 |
| --- | --- |
| 接地电阻 | 2.1 Ω |
| 漏电动作时间 | 24 ms |

1. 断电后检查接线
2. 上电并刷卡试充

> 试充十分钟，枪头无明显温升。
`,
  en: `## Sign-off record

Wall-mounted AC pile \`HP-0007\`, rated at **7 kW**.

| Test | Result |
| --- | --- |
| Earth resistance | 2.1 Ω |
| Leakage trip time | 24 ms |

1. Check the wiring with the power off
2. Power up, and start a charge by card

> After ten minutes the connector was still cool.
`,
};
