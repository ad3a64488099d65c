type Kind = 'zone' | 'door';

export interface Removal {
  name: string;
  undo(): Promise<unknown>;
}

/** What the panel of zones and doors shows. One that is chosen lies over the list. */
class Panel {
  listing = $state(false);
  chosen = $state.raw<{ kind: Kind; id: string } | null>(null);
  /** The last removal, for as long as its notice offers Undo. */
  removed = $state.raw<Removal | null>(null);

  has(kind: Kind, id: string): boolean {
    return this.chosen?.kind === kind && this.chosen.id === id;
  }

  choose(kind: Kind, id: string): void {
    this.chosen = { kind, id };
  }

  close(): void {
    this.listing = false;
    this.chosen = this.removed = null;
  }

  toggleList(): void {
    this.listing = !this.listing;
    this.chosen = null;
  }
}

export const panel = new Panel();
