// Stands in for the `electron` module, whose binary CI cannot download. `npm run typecheck` holds
// every member and event here to Electron's own types. Its behaviour follows Electron's docs.
import { EventEmitter } from 'node:events';
import { existsSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type * as Real from 'electron';

/** An event can be emitted only if the real class declares it, with these arguments. */
type EventsOf<Emitter, Events extends Record<string, unknown[]>> = {
  [Name in keyof Events]: Emitter extends {
    on(event: Name, listener: (...args: Events[Name]) => void): unknown;
  }
    ? Events[Name]
    : never;
};

export function event<Details extends object = object>(details = {} as Details) {
  const made = { ...details, defaultPrevented: false, preventDefault };
  function preventDefault(): void {
    made.defaultPrevented = true;
  }
  return made satisfies Electron.Event;
}

function requireReady(): void {
  if (!app.isReady()) throw new Error('This cannot be used before the app is ready.');
}

function requireImage(image: unknown): void {
  if (typeof image !== 'string' || !existsSync(image)) throw new Error('Failed to load image.');
}

type AppEvents = {
  'before-quit': [Electron.Event];
  'second-instance': [Electron.Event, string[], string, unknown];
  activate: [Electron.Event, boolean];
};
type AppMembers =
  | 'isPackaged'
  | 'isReady'
  | 'whenReady'
  | 'enableSandbox'
  | 'setName'
  | 'setDesktopName'
  | 'setAppUserModelId'
  | 'setAboutPanelOptions'
  | 'setPath'
  | 'requestSingleInstanceLock'
  | 'badgeCount'
  | 'setBadgeCount'
  | 'quit'
  | 'exit';

class App
  extends EventEmitter<EventsOf<Real.App, AppEvents>>
  implements Pick<Real.App, AppMembers>
{
  isPackaged = false;
  isSandboxed = false;
  badgeCount = 0;
  exitCode: number | undefined;
  /** For a test that gives the double a process of its own. */
  onExit?: (code: number) => void;
  #isReady = false;
  #paths = new Map<string, string>();
  #lock: string | undefined;

  isReady = () => this.#isReady;
  setName: Real.App['setName'] = () => {};
  setAppUserModelId: Real.App['setAppUserModelId'] = () => {};
  setAboutPanelOptions: Real.App['setAboutPanelOptions'] = () => {};
  setDesktopName: Real.App['setDesktopName'] = () => this.#requireEarly();

  async whenReady() {
    await Promise.resolve();
    this.#isReady = true;
  }

  enableSandbox() {
    this.#requireEarly();
    this.isSandboxed = true;
  }

  setPath(name: string, path: string) {
    this.#requireEarly();
    statSync(path);
    this.#paths.set(name, path);
  }

  requestSingleInstanceLock() {
    const lock = join(this.#paths.get('userData')!, 'SingletonLock');
    if (existsSync(lock)) return false;
    writeFileSync((this.#lock = lock), '');
    return true;
  }

  setBadgeCount(count = 0) {
    this.badgeCount = count;
    return true;
  }

  quit() {
    const asked = event();
    this.emit('before-quit', asked);
    if (!asked.defaultPrevented) this.exit();
  }

  exit(code = 0) {
    if (this.#lock) rmSync(this.#lock, { force: true });
    this.exitCode = code;
    this.onExit?.(code);
  }

  #requireEarly(): void {
    if (this.#isReady) throw new Error('This must be called before the app is ready.');
  }
}

type DownloadEvents = { done: [Electron.Event, 'completed' | 'cancelled' | 'interrupted'] };

export class Download
  extends EventEmitter<EventsOf<Real.DownloadItem, DownloadEvents>>
  implements Pick<Real.DownloadItem, 'getFilename'>
{
  getFilename = () => 'memory.sqlite';
}

type SessionEvents = { 'will-download': [Electron.Event, Real.DownloadItem, Real.WebContents] };
type SessionMembers =
  'setPermissionCheckHandler' | 'setPermissionRequestHandler' | 'setSpellCheckerLanguages';
type CheckHandler = Parameters<Real.Session['setPermissionCheckHandler']>[0];
type RequestHandler = Parameters<Real.Session['setPermissionRequestHandler']>[0];

class Session
  extends EventEmitter<EventsOf<Real.Session, SessionEvents>>
  implements Pick<Real.Session, SessionMembers>
{
  languages = ['en-US'];
  #check: CheckHandler = null;
  #request: RequestHandler = null;

  setPermissionCheckHandler = (handler: CheckHandler) => void (this.#check = handler);
  setPermissionRequestHandler = (handler: RequestHandler) => void (this.#request = handler);
  setSpellCheckerLanguages = (languages: string[]) => void (this.languages = languages);

  /** Without handlers, Electron allows everything. */
  permits(permission: Parameters<NonNullable<RequestHandler>>[1], requestingUrl: string) {
    const details = { requestingUrl, isMainFrame: true };
    let request = true;
    this.#request?.({} as Real.WebContents, permission, (granted) => (request = granted), details);
    return { check: this.#check?.(null, permission, requestingUrl, details) ?? true, request };
  }

  download(outcome: DownloadEvents['done'][1]) {
    const [asked, item] = [event(), new Download()];
    this.emit('will-download', asked, item as unknown as Real.DownloadItem, {} as Real.WebContents);
    item.emit('done', event(), outcome);
    return !asked.defaultPrevented;
  }
}

type PageEvents = {
  'will-frame-navigate': [Electron.Event<Real.WebContentsWillFrameNavigateEventParams>];
  'will-redirect': [
    Electron.Event<Real.WebContentsWillRedirectEventParams>,
    ...deprecated: [string, boolean, boolean, number, number],
  ];
  'did-navigate': [Electron.Event, string, number, string];
  'did-fail-load': [Electron.Event, number, string, string, boolean, number, number];
  'render-process-gone': [Electron.Event, Real.RenderProcessGoneDetails];
  'before-input-event': [Electron.Event, Real.Input];
  unresponsive: [];
};
type PageMembers = 'loadURL' | 'getURL' | 'setWindowOpenHandler' | 'forcefullyCrashRenderer';
type OpenHandler = Parameters<Real.WebContents['setWindowOpenHandler']>[0];

class WebContents
  extends EventEmitter<EventsOf<Real.WebContents, PageEvents>>
  implements Pick<Real.WebContents, PageMembers>
{
  readonly session = new Session();
  /** Every address that has loaded. */
  readonly history: string[] = [];
  #url = '';
  #opener: OpenHandler = () => ({ action: 'allow' });

  getURL = () => this.#url;
  setWindowOpenHandler = (handler: OpenHandler) => void (this.#opener = handler);

  /** Really fetches the address, unless only its hash is new. */
  async loadURL(url: string) {
    const [document, hash] = url.split('#');
    const isInPage = hash !== undefined && document === this.#url.split('#')[0];
    try {
      const response = isInPage ? undefined : await fetch(url);
      await response?.text();
      this.history.push((this.#url = url));
      if (response) this.emit('did-navigate', event(), url, response.status, response.statusText);
    } catch (error) {
      this.failToLoad(url);
      throw error;
    }
  }

  failToLoad(url: string) {
    this.#url = '';
    this.emit('did-fail-load', event(), -102, 'ERR_CONNECTION_REFUSED', url, true, 0, 0);
  }

  forcefullyCrashRenderer() {
    this.#url = '';
    this.emit('render-process-gone', event(), { reason: 'killed', exitCode: 9 });
  }

  /** Whether the page could get to an address in each of the ways that it has. */
  mayReach(url: string) {
    const details = { url, isSameDocument: false, isMainFrame: true, frame: null };
    const [link, redirect] = [event(details), event(details)];
    this.emit('will-frame-navigate', link);
    this.emit('will-redirect', redirect, url, false, true, 0, 0);
    const { action } = this.#opener({ url } as Real.HandlerDetails);
    return {
      link: !link.defaultPrevented,
      redirect: !redirect.defaultPrevented,
      popup: action === 'allow',
    };
  }

  /** As if the page had hung: the key gets no further than the main process. */
  press(key: Partial<Real.Input>) {
    const input = { type: 'keyDown', shift: false, isAutoRepeat: false, ...key };
    this.emit('before-input-event', event(), input as Real.Input);
  }
}

type WindowEvents = {
  close: [Electron.Event];
  'leave-full-screen': [];
  'query-session-end': [Real.WindowSessionEndEvent];
  'session-end': [Real.WindowSessionEndEvent];
};
type WindowMembers =
  | 'show'
  | 'hide'
  | 'close'
  | 'isVisible'
  | 'isDestroyed'
  | 'minimize'
  | 'restore'
  | 'isMinimized'
  | 'isFullScreen'
  | 'setFullScreen';

export class BrowserWindow
  extends EventEmitter<EventsOf<Real.BrowserWindow, WindowEvents>>
  implements Pick<Real.BrowserWindow, WindowMembers>
{
  readonly webContents = new WebContents();
  readonly options: Real.BrowserWindowConstructorOptions;
  #is = { visible: true, minimised: false, fullScreen: false, destroyed: false };

  constructor(options: Real.BrowserWindowConstructorOptions) {
    super();
    requireReady();
    requireImage(options.icon);
    this.options = options;
    desktop.windows.push(this);
  }

  show = () => void (this.#is.visible = true);
  hide = () => void (this.#is.visible = false);
  minimize = () => void (this.#is.minimised = true);
  restore = () => void (this.#is.minimised = false);
  isVisible = () => this.#is.visible;
  isMinimized = () => this.#is.minimised;
  isDestroyed = () => this.#is.destroyed;
  isFullScreen = () => this.#is.fullScreen;

  setFullScreen(flag: boolean) {
    this.#is.fullScreen = flag;
    if (!flag) this.emit('leave-full-screen');
  }

  close() {
    const asked = event();
    this.emit('close', asked);
    if (asked.defaultPrevented) return;
    this.#is.destroyed = true;
    app.quit();
  }
}

type Item = Real.MenuItemConstructorOptions;

const flatten = (items: Item[]): Item[] =>
  items.flatMap((item) => [item, ...(Array.isArray(item.submenu) ? flatten(item.submenu) : [])]);

function menuOf(template: (Item | Real.MenuItem)[]): Real.Menu {
  requireReady();
  const items = flatten(template as Item[]) as unknown as Real.MenuItem[];
  const getMenuItemById = (id: string) => items.find((item) => item.id === id) ?? null;
  return { items, getMenuItemById } satisfies Partial<Real.Menu> as Real.Menu;
}

/** Its menus list the items of their submenus too. */
export const Menu = {
  buildFromTemplate: menuOf,
  setApplicationMenu: (menu) => void (desktop.menu = menu),
} satisfies Pick<typeof Real.Menu, 'buildFromTemplate' | 'setApplicationMenu'>;

type TrayEvents = { click: [Real.KeyboardEvent, Real.Rectangle, Real.Point] };

export class Tray
  extends EventEmitter<EventsOf<Real.Tray, TrayEvents>>
  implements Pick<Real.Tray, 'setImage' | 'setToolTip' | 'setContextMenu'>
{
  image: Real.NativeImage | string = '';
  toolTip = '';
  menu: Real.Menu | null = null;

  constructor(...[image]: ConstructorParameters<typeof Real.Tray>) {
    super();
    requireReady();
    this.setImage(image);
    desktop.trays.push(this);
  }

  setToolTip = (toolTip: string) => void (this.toolTip = toolTip);
  setContextMenu = (menu: Real.Menu | null) => void (this.menu = menu);

  setImage(image: Real.NativeImage | string) {
    requireImage(image);
    this.image = image;
  }
}

export class Notification
  extends EventEmitter<EventsOf<Real.Notification, { click: [Electron.Event] }>>
  implements Pick<Real.Notification, 'show' | 'close'>
{
  readonly options: Real.NotificationConstructorOptions;
  isShowing = false;

  constructor(options: Real.NotificationConstructorOptions) {
    super();
    requireReady();
    this.options = options;
  }

  close = () => void (this.isShowing = false);

  show() {
    this.isShowing = true;
    desktop.notifications.push(this);
  }
}

export const dialog = {
  showMessageBox(window: Real.BaseWindow | Real.MessageBoxOptions, given?: Real.MessageBoxOptions) {
    const options = given ?? (window as Real.MessageBoxOptions);
    return new Promise<Real.MessageBoxReturnValue>((resolve) => {
      const choose = (button: string) => {
        const response = options.buttons?.indexOf(button) ?? -1;
        if (response < 0) throw new Error(`There is no "${button}" button.`);
        resolve({ response, checkboxChecked: false });
      };
      desktop.boxes.push({ ...options, choose });
    });
  },
  showErrorBox: (title, content) => console.error(`${title}: ${content}`),
} satisfies Pick<Real.Dialog, 'showMessageBox' | 'showErrorBox'>;

let lastBlocker = -1;

export const powerSaveBlocker = {
  start(type) {
    desktop.blockers.set(++lastBlocker, type);
    return lastBlocker;
  },
  stop: (id) => desktop.blockers.delete(id),
} satisfies Pick<Real.PowerSaveBlocker, 'start' | 'stop'>;

export const nativeTheme = { shouldUseDarkColors: false } satisfies Partial<Real.NativeTheme>;

const newPowerMonitor = () =>
  new EventEmitter<EventsOf<Real.PowerMonitor, { shutdown: []; suspend: [] }>>();

/** What the operator would see. */
const newDesktop = () => ({
  windows: [] as BrowserWindow[],
  trays: [] as Tray[],
  menu: null as Real.Menu | null,
  notifications: [] as Notification[],
  boxes: [] as (Real.MessageBoxOptions & { choose: (button: string) => void })[],
  blockers: new Map<number, string>(),
});

export let app = new App();
export let powerMonitor = newPowerMonitor();
export let desktop = newDesktop();

/** As if Electron had been started afresh. */
export function relaunch(): void {
  [app, powerMonitor, desktop] = [new App(), newPowerMonitor(), newDesktop()];
}
