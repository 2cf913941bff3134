import type { ReactNode } from 'react';
import { samplePicture } from '../../../../contract/showcase/pictures';

/** Codes for the sample cards. No stored pile is meant. */
export const PILE_CODES = Array.from({ length: 8 }, (_, index) => `HP-000${index + 1}`);

export function PileFace({ code, children }: { code: string; children: ReactNode }): ReactNode {
  return (
    <>
      <img src={samplePicture(PILE_CODES.indexOf(code) + 1)} alt="" draggable={false} />
      <div>
        <strong>{code}</strong>
        {children}
      </div>
    </>
  );
}
