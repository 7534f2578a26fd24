// One state object. Parts of the page watch the keys they draw.

type Draw<State> = (state: State, changed: (keyof State)[]) => unknown;

/** Holds the state, which is replaced on each change and never changed in place. */
export class Store<State extends object> {
  private readonly watchers: [(keyof State)[], Draw<State>][] = [];

  constructor(public state: State) {}

  /** Applies the changes, and calls the watchers of the keys whose values are new. */
  set(changes: Partial<State>): void {
    const keys = Object.keys(changes) as (keyof State)[];
    const changed = keys.filter((key) => changes[key] !== this.state[key]);
    this.state = { ...this.state, ...changes };
    for (const [watched, draw] of this.watchers) {
      if (watched.some((key) => changed.includes(key))) draw(this.state, changed);
    }
  }

  /** Call `draw` now, and whenever one of `keys` changes. */
  watch(keys: (keyof State)[], draw: Draw<State>): void {
    this.watchers.push([keys, draw]);
    draw(this.state, keys);
  }
}
