/** The more particular first: Edge also says Chrome, Chrome says Safari, and Android says Linux. */
const BROWSERS = {
  WeChat: /MicroMessenger/,
  DingTalk: /DingTalk/,
  Edge: /Edg\w*\//,
  Opera: /OPR\//,
  Firefox: /Firefox|FxiOS/,
  Chrome: /Chrome|CriOS/,
  Safari: /Safari/,
};
const SYSTEMS = {
  HarmonyOS: /Harmony/,
  Android: /Android/,
  iOS: /iPhone|iPad/,
  Windows: /Windows/,
  macOS: /Mac OS/,
  Linux: /Linux/,
};

/** 'Chrome · Windows'. Any other client goes by its first word, such as 'curl/8.5.0'. */
export function deviceName(userAgent: string): string {
  const names = [BROWSERS, SYSTEMS].flatMap(
    (kinds) => Object.entries(kinds).find(([, sign]) => sign.test(userAgent))?.[0] ?? [],
  );
  return names.join(' · ') || (userAgent.split(' ')[0] ?? '').slice(0, 40);
}
