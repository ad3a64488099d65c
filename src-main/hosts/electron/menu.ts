import { app, Menu, type MenuItemConstructorOptions, type WebContents } from 'electron';
import { APP_NAME } from '../desktop/identity.ts';
import { manifest } from '../package-files.ts';
import type { Commands, Pane } from './commands.ts';

type Items = MenuItemConstructorOptions[];

export const SEPARATOR = { type: 'separator' } as const;

const isStopKey = ({ type, key, shift, isAutoRepeat }: Electron.Input): boolean =>
  type === 'keyDown' && key === 'Escape' && shift && !isAutoRepeat;

function template({ show, stopAll, startConsole, quit }: Commands): Items {
  const pane = (label: string, name: Pane, accelerator?: string) => ({
    label,
    accelerator,
    click: () => show(name),
  });
  const isMac = process.platform === 'darwin';
  const settings = pane('Settings…', 'settings', 'CmdOrCtrl+,');
  const leave = {
    label: isMac ? `Quit ${APP_NAME}` : 'Quit',
    accelerator: 'CmdOrCtrl+Q',
    click: quit,
  };
  const macOnly = (...items: Items): Items => (isMac ? items : []);
  const elsewhere = (...items: Items): Items => (isMac ? [] : items);

  return [
    ...macOnly({
      label: APP_NAME,
      submenu: [
        { role: 'about' },
        SEPARATOR,
        settings,
        SEPARATOR,
        { role: 'hide' },
        { role: 'hideOthers' },
        { role: 'unhide' },
        SEPARATOR,
        leave,
      ],
    }),
    {
      label: '&File',
      submenu: [
        pane('Pair a phone…', 'phone'),
        ...elsewhere(settings),
        SEPARATOR,
        { id: 'start-console', label: 'Start the console', click: startConsole },
        { role: 'close', label: 'Close to the tray' },
        ...elsewhere(leave),
      ],
    },
    { role: 'editMenu' },
    {
      label: '&Robots',
      submenu: [
        { id: 'stop-all', label: 'Stop all', accelerator: 'Shift+Escape', click: stopAll },
        SEPARATOR,
        pane('Questions', 'help', 'CmdOrCtrl+J'),
        pane('Insight', 'insight', 'CmdOrCtrl+I'),
      ],
    },
    {
      label: '&View',
      submenu: [
        { role: 'reload' },
        SEPARATOR,
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        SEPARATOR,
        { role: 'togglefullscreen' },
      ],
    },
    ...macOnly({ role: 'windowMenu' }),
    {
      label: '&Help',
      role: 'help',
      submenu: [
        pane('Keyboard shortcuts', 'shortcuts', 'CmdOrCtrl+/'),
        ...elsewhere({ role: 'about' }),
      ],
    },
  ];
}

/** Returns the item that starts a console, which is of use only while none answers. */
export function installMenu(page: WebContents, commands: Commands): Electron.MenuItem {
  app.setAboutPanelOptions({ applicationName: APP_NAME, applicationVersion: manifest().version });
  const menu = Menu.buildFromTemplate(template(commands));
  Menu.setApplicationMenu(menu);
  // The menu gets a key only once the page has declined it, which a hung page never does.
  page.on('before-input-event', (_event, input) => {
    if (isStopKey(input)) commands.stopAll();
  });
  return menu.getMenuItemById('start-console')!;
}
