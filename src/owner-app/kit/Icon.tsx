import type { ReactNode } from 'react';

const STROKES = {
  bolt: 'M13 2 5 13.5h6L10 22l9-12h-6.5z',
  bill: 'M6 3h12v18l-3-2-3 2-3-2-3 2zM9.5 8h5M9.5 12h5',
  people:
    'M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M2.5 20a6.5 6.5 0 0 1 13 0M16 4.5a3.5 3.5 0 0 1 0 6M18.5 14.5a6.5 6.5 0 0 1 3 5.5',
  person: 'M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8M4.5 21a7.5 7 0 0 1 15 0',
  bell: 'M6 17V10a6 6 0 0 1 12 0v7l1.5 1.5h-15zM10 21.5h4',
  back: 'm15 4-8 8 8 8',
  next: 'm9 6 6 6-6 6',
  moon: 'M20 14.5A8.5 8.5 0 1 1 9.5 4a7 7 0 0 0 10.5 10.5',
  plug: 'M9 2v5M15 2v5M6 7h12v4a6 6 0 0 1-12 0zM12 17v5',
  warning: 'M12 3 2 20h20zM12 10v4M12 17v.01',
};

export type IconName = keyof typeof STROKES;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={STROKES[name]} />
    </svg>
  );
}
