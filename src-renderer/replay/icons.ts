export { default as Film } from '@lucide/svelte/icons/film';
export { default as List } from '@lucide/svelte/icons/list';
export { default as Next } from '@lucide/svelte/icons/skip-forward';
export { default as Previous } from '@lucide/svelte/icons/skip-back';
export { default as Recording } from '@lucide/svelte/icons/file-box';
export { default as ReplayIcon } from '@lucide/svelte/icons/circle-play';
export { default as Skipping } from '@lucide/svelte/icons/fast-forward';
