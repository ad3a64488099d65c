import type { WebContents, WebPreferences } from 'electron';

export const CONFINED: WebPreferences = {
  sandbox: true,
  contextIsolation: true,
  nodeIntegration: false,
  webviewTag: false,
  spellcheck: false,
  // Turned off, a hidden page would think itself visible, and keep a robot's controls.
  backgroundThrottling: true,
};

/** For buttons that copy. It reads nothing. */
const PERMITTED = new Set(['clipboard-sanitized-write']);

/** Gives a page less than a browser tab has, and no way off the console's origin. */
export function confine(page: WebContents, origin: () => string | undefined): void {
  const isOurs = (url: string): boolean => URL.canParse(url) && new URL(url).origin === origin();
  const keepHere = (event: Electron.Event<{ url: string }>): void => {
    if (!isOurs(event.url)) event.preventDefault();
  };
  page.on('will-frame-navigate', keepHere);
  page.on('will-redirect', keepHere);
  page.setWindowOpenHandler(() => ({ action: 'deny' }));

  const { session } = page;
  const permits = (permission: string, url: string) => PERMITTED.has(permission) && isOurs(url);
  session.setPermissionCheckHandler((_page, permission, asker) => permits(permission, asker));
  session.setPermissionRequestHandler((_page, permission, answer, { requestingUrl }) =>
    answer(permits(permission, requestingUrl)),
  );
  // Each language is a dictionary that Chromium fetches from the internet.
  session.setSpellCheckerLanguages([]);
}
