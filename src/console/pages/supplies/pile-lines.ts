interface PileLine {
  code: string;
  phase: string | null;
}

const HEADING = /^(充电桩|桩|桩?编号|(pile ?)?code|pile)([\s,;]|$)/i;

/** 'WH0101 L1' a line, as typed or pasted from a sheet. All that follows the code is taken for the phase, so that a mistake shows. */
export function pilesIn(typed: unknown): PileLine[] {
  return String(typed ?? '')
    .normalize('NFKC')
    .split('\n')
    .filter((line, index) => index > 0 || !HEADING.test(line.trim()))
    .flatMap((line) => {
      const [code, ...rest] = line.split(/[\s,;、]+/).filter(Boolean);
      return code ? { code, phase: rest.join(' ') || null } : [];
    });
}

export function linesOf(piles: PileLine[]): string {
  return piles.map(({ code, phase }) => (phase ? `${code} ${phase}` : code)).join('\n');
}
