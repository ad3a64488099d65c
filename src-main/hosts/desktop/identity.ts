export const APP_NAME = 'EvoLife Console';

/** How the operating system ties the window, its notifications and its launcher together. */
export const APP_ID = 'local.evolife.console';

/** Where a packaged app keeps its Node, among its resources. */
export const BUNDLED_NODE = process.platform === 'win32' ? 'node/node.exe' : 'node/node';
