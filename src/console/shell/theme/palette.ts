import { type MappingAlgorithm, type ThemeConfig, theme } from 'antd';
import type { Theme } from '../../../contract/menus/theme';

/**
 * A colour for light mode and one for dark.
 * Each passes WCAG AA as text on its mode's surfaces, and as a button's fill.
 */
type Shades = readonly [string, string];

const GREEN: Shades = ['#0c7a4d', '#45c48c'];
const BLUE: Shades = ['#1a5fd0', '#6ea8ff'];
const RED: Shades = ['#c22a31', '#ff8585'];
const AMBER: Shades = ['#9a5a00', '#f0b04a'];
const ACCENTS: Record<string, Shades> = { green: GREEN, blue: BLUE, red: RED, ocean: ['#0a66b0', '#5cb8f5'] };

const SURFACES = {
  light: { page: '#f3f5f7', card: '#ffffff', raised: '#ffffff', ink: '#14191f' },
  dark: { page: '#0f1216', card: '#181c22', raised: '#222730', ink: '#f2f5f8' },
};

export type MenuTone = 'white' | 'black' | 'ocean';

export function menuToneOf(themeName: Theme['themeName']): MenuTone {
  return (themeName.split('-')[1] ?? 'ocean') as MenuTone;
}

export function accentOf(themeName: Theme['themeName'], isDark: boolean): string {
  return (ACCENTS[themeName.split('-')[0] ?? ''] ?? GREEN)[isDark ? 1 : 0];
}

/** Blends `color` into `base`, both as #rrggbb. `fraction` is how much of `color` there is. */
function mix(color: string, base: string, fraction: number): string {
  const channel = (hex: string, at: number): number => Number.parseInt(hex.slice(at, at + 2), 16);
  const blend = (at: number): number => Math.round(channel(color, at) * fraction + channel(base, at) * (1 - fraction));
  return `#${[1, 3, 5].map((at) => blend(at).toString(16).padStart(2, '0')).join('')}`;
}

/**
 * A colour's shades. antd's own turn muddy for a dark colour and fail WCAG AA on hover, so these gain contrast on
 * hover.
 */
function ramp(name: string, color: string, { card, ink }: typeof SURFACES.light): Record<string, string> {
  const [hover, active] = [mix(color, ink, 0.85), mix(color, ink, 0.7)];
  const shades = {
    '': color,
    Hover: hover,
    Active: active,
    Text: color,
    TextHover: hover,
    TextActive: active,
    Bg: mix(color, card, 0.08),
    BgHover: mix(color, card, 0.14),
    Border: mix(color, card, 0.35),
    BorderHover: mix(color, card, 0.55),
  };
  return Object.fromEntries(Object.entries(shades).map(([suffix, shade]) => [`color${name}${suffix}`, shade]));
}

/** Tags in antd's preset colours write shade 7 on shade 1, which is too faint for these. */
const FAINT_PRESETS = ['cyan', 'gold', 'green', 'lime', 'orange', 'volcano', 'yellow'] as const;
const FAINT_PRESETS_WHEN_DARK = ['geekblue', 'purple'] as const;

export function antdTheme(themeName: Theme['themeName'], isDark: boolean, motion: boolean): ThemeConfig {
  const surfaces = SURFACES[isDark ? 'dark' : 'light'];
  const accent = accentOf(themeName, isDark);
  const shade = isDark ? 1 : 0;
  const text = (fraction: number): string => mix(surfaces.ink, surfaces.card, fraction);
  const onAccent = isDark ? '#0b1014' : '#ffffff';
  const tones = {
    Primary: accent,
    // Beside a red accent, 编辑 and 删除 would look alike.
    Link: themeName.startsWith('red') ? BLUE[shade] : accent,
    Success: GREEN[shade],
    Info: BLUE[shade],
    Warning: AMBER[shade],
    Error: RED[shade],
  };

  const ownColors: MappingAlgorithm = (seed) => {
    const base = (isDark ? theme.darkAlgorithm : theme.defaultAlgorithm)(seed);
    const faint = isDark ? FAINT_PRESETS_WHEN_DARK : FAINT_PRESETS;
    return Object.assign(
      base,
      ...Object.entries(tones).map(([name, color]) => ramp(name, color, surfaces)),
      ...faint.map((preset) => ({ [`${preset}7`]: base[`${preset}9`] })),
    );
  };

  return {
    algorithm: ownColors,
    // <html> has this class, so the variables reach portals and our own style sheets.
    cssVar: { key: 'homepile' },
    hashed: false,
    token: {
      motion,
      // The algorithm replaces these two. They tell antd's cache one theme from another.
      colorPrimary: accent,
      colorLink: accent,
      fontFamily:
        '-apple-system, BlinkMacSystemFont, "Segoe UI", Roboto, "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif',
      colorBgLayout: surfaces.page,
      colorBgContainer: surfaces.card,
      colorBgElevated: surfaces.raised,
      colorBorder: text(0.2),
      colorBorderSecondary: text(0.09),
      colorText: text(0.92),
      colorTextSecondary: text(0.74),
      colorTextTertiary: text(0.65),
      colorTextPlaceholder: text(0.6),
      colorTextLightSolid: onAccent,
    },
    components: {
      Image: { colorTextLightSolid: '#ffffff' },
      Tooltip: { colorTextLightSolid: '#ffffff' },
      Menu: {
        itemBg: 'transparent',
        subMenuItemBg: 'transparent',
        activeBarBorderWidth: 0,
        itemMarginInline: 8,
        itemMarginBlock: 2,
        collapsedWidth: 64,
        darkItemBg: 'transparent',
        darkSubMenuItemBg: 'transparent',
        darkPopupBg: themeName === 'ocean' ? '#0b3d75' : '#161c24',
        darkItemColor: 'rgba(255, 255, 255, 0.82)',
        darkItemHoverColor: '#ffffff',
        darkItemHoverBg: 'rgba(255, 255, 255, 0.08)',
        // A dark menu keeps white text in both modes, so its highlight is the light mode's accent.
        darkItemSelectedColor: '#ffffff',
        darkItemSelectedBg: themeName === 'ocean' ? 'rgba(255, 255, 255, 0.2)' : accentOf(themeName, false),
      },
    },
  };
}

/** Whether the layout has a side bar that can show the background picture. */
export function takesPicture(layout: Theme['layout']): boolean {
  return layout !== 'float' && layout !== 'horizontal';
}
