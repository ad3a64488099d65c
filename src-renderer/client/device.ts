/** Whether this is the page that paired phones are served, which can only answer, look and Stop. */
export const isPhone = document.documentElement.dataset.device === 'phone';

/** The desktop app shows notifications itself, also while its window is closed. */
export const isDesktopApp = navigator.userAgent.includes('Electron');
