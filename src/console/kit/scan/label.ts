const CODE_PARAMETER = /^(code|pile_?(code|no|id)|sn|serial|no|device_?(code|no|id)|id)$/i;

/** The code on a label. Its QR code holds it bare, or inside an address. */
export function codeOnLabel(scanned: string): string {
  const text = scanned.trim();
  if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) return text;
  const { searchParams, pathname } = new URL(text);
  const named = [...searchParams].find(([name]) => CODE_PARAMETER.test(name))?.[1];
  return named || (pathname.split('/').findLast(Boolean) ?? text);
}
