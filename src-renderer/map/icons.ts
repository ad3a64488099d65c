export { default as Ban } from '@lucide/svelte/icons/ban';
export { default as DoorClosed } from '@lucide/svelte/icons/door-closed';
export { default as DoorOpen } from '@lucide/svelte/icons/door-open';
export { default as List } from '@lucide/svelte/icons/list';
