interface Item {
  readonly at: number;
  readonly rank: number;
  readonly order: number;
  readonly action: () => void;
}

const before = (a: Item, b: Item): boolean => (a.at - b.at || a.rank - b.rank || a.order - b.order) < 0;

/** Actions to run in order of time, as a binary heap. At one time, a lower rank goes first, then the earlier added. */
export class Agenda {
  now = -Infinity;
  private readonly heap: Item[] = [];
  private added = 0;

  add(at: number, rank: number, action: () => void): void {
    const { heap } = this;
    const item = { at, rank, order: this.added++, action };
    let index = heap.length;
    for (; index > 0 && before(item, heap[(index - 1) >> 1]); index = (index - 1) >> 1)
      heap[index] = heap[(index - 1) >> 1];
    heap[index] = item;
  }

  /** Runs every action, those that actions add included. */
  run(): void {
    const { heap } = this;
    while (heap.length) {
      const first = heap[0];
      const last = heap.pop() as Item;
      let index = 0;
      for (let child = 1; child < heap.length; child = 2 * index + 1) {
        if (child + 1 < heap.length && before(heap[child + 1], heap[child])) child++;
        if (!before(heap[child], last)) break;
        heap[index] = heap[child];
        index = child;
      }
      if (heap.length) heap[index] = last;
      this.now = first.at;
      first.action();
    }
  }
}
