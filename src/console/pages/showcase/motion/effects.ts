const ACCENT = 'var(--ant-color-primary)';
const TINT = `color-mix(in srgb, ${ACCENT} 30%, transparent)`;
const ACTIVE = '&:is(:hover, :focus-visible)';

/** Each effect's CSS, as text: the page applies it, and also hands it to the clipboard. */
export const EFFECTS = {
  fill: `.fx-fill {
  background: linear-gradient(${TINT} 0 0) 0 / 15% no-repeat;
  transition: background-size 0.5s;
  ${ACTIVE} { background-size: 100%; }
}`,
  shine: `.fx-shine {
  background: linear-gradient(110deg, transparent 40%, ${TINT} 50%, transparent 60%) 70% / 300%;
  animation: fx-shine 2s linear infinite;
}
@keyframes fx-shine { from { background-position: 100%; } to { background-position: 0; } }`,
  lift: `.fx-lift {
  box-shadow: 0 3px 0 ${TINT};
  transition: translate 0.2s, box-shadow 0.2s;
  ${ACTIVE} { translate: 0 -6px; box-shadow: 0 12px 18px ${TINT}; }
}`,
  underline: `.fx-underline {
  border: 0;
  border-radius: 0;
  background: linear-gradient(${ACCENT} 0 0) bottom / 20% 2px no-repeat;
  transition: background-size 0.3s;
  ${ACTIVE} { background-size: 100% 2px; }
}`,
  glow: `.fx-glow { box-shadow: 0 0 18px 4px ${TINT}; animation: fx-glow 2.4s ease-in-out infinite; }
@keyframes fx-glow { 50% { box-shadow: 0 0 0 0 ${TINT}; } }`,
  ripple: `.fx-ripple { border-radius: 22px; box-shadow: 0 0 0 2px ${TINT}; animation: fx-ripple 1.4s infinite; }
@keyframes fx-ripple { to { box-shadow: 0 0 0 22px transparent; } }`,
  current: `.fx-current {
  background: linear-gradient(45deg, ${TINT} 25%, transparent 0 50%, ${TINT} 0 75%, transparent 0) 0 0 / 24px 24px;
  animation: fx-current 0.8s linear infinite;
}
@keyframes fx-current { to { background-position: 24px 0; } }`,
  shake: `.fx-shake { ${ACTIVE} { animation: fx-shake 0.12s 4; } }
@keyframes fx-shake { 25% { rotate: -4deg; } 75% { rotate: 4deg; } }`,
};
