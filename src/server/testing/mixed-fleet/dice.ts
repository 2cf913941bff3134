/** Random choices that are the same for the same seed. */
export interface Dice {
  /** A whole number. Both ends are possible. */
  between(least: number, most: number): number;
  oneIn(count: number): boolean;
  shuffled<Item>(items: Item[]): Item[];
  /** Of a list that is not empty. */
  pick<Item>(items: Item[]): Item;
  pickIfAny<Item>(items: Item[]): Item | undefined;
}

export function diceOf(seed: number): Dice {
  let state = seed >>> 0;
  function between(least: number, most: number): number {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return least + Math.floor((state / 2 ** 32) * (most - least + 1));
  }
  const pickIfAny = <Item>(items: Item[]): Item | undefined => items[between(0, items.length - 1)];
  return {
    between,
    pick: <Item>(items: Item[]) => pickIfAny(items) as Item,
    pickIfAny,
    oneIn: (count) => between(1, count) === 1,
    shuffled: (items) =>
      items
        .map((item) => ({ item, rank: between(0, 1e9) }))
        .sort((a, b) => a.rank - b.rank)
        .map(({ item }) => item),
  };
}
