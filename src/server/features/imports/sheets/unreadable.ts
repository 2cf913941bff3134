import type { Text } from '../../../../contract/kernel/text';

/** A file or a cell that cannot be read, and why, in words for whoever typed it. */
export class Unreadable extends Error {
  constructor(readonly text: Text) {
    super(text.en);
  }
}
