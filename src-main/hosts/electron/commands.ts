/** What the page opens on `#show=`. */
export type Pane = 'help' | 'insight' | 'settings' | 'phone' | 'shortcuts';

/** What the menus, the tray and the notifications can ask for. */
export interface Commands {
  show: (pane?: Pane) => void;
  stopAll: () => void;
  startConsole: () => void;
  quit: () => void;
}
