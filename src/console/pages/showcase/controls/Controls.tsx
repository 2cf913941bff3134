import { Children, type ReactNode } from 'react';
import { Columns, Page } from '../../../kit/display/Page';

/** A page of specimens, two to a row however wide the window is. */
export function Controls({ children }: { children: ReactNode }): ReactNode {
  const specimens = Children.toArray(children);
  return (
    <Page>
      <Columns>{specimens.slice(0, 2)}</Columns>
      <Columns>{specimens.slice(2)}</Columns>
    </Page>
  );
}
